# Two rings of smoke meet head on and spread, on 768 x 512 x 512 voxels.
domain:
  size: [3, 2, 2]
  resolution: 768
time:
  frames: 144
  max_cfl: 40
smoke:
  vorticity: 0.5
emitters:
  - sphere: {center: [0.6, 1, 1], radius: 0.22}
    density: 1
    velocity: [1.2, 0, 0]
    end: 0.25
  - sphere: {center: [2.4, 1, 1], radius: 0.22}
    density: 1
    velocity: [-1.2, 0, 0]
    end: 0.25
render:
  camera: {azimuth: -48, elevation: 12, distance: 5.2}
  light: {azimuth: -130}
  colors: {smoke: [0.4, 0.58, 0.68]}
  extinction: 30
