# A turning paddle stirs a rising plume in a closed box, on 585 x 585 x 585 voxels.
domain:
  size: [2, 2, 2]
  resolution: 585
time:
  frames: 144
  max_cfl: 40
smoke:
  buoyancy: 0.5
  cooling: 0.3
  dissipation: 0.1
  vorticity: 1
emitters:
  - sphere: {center: [1.3, 1, 0.3], radius: 0.2}
    density: 1
    temperature: 1
    noise: {amount: 0.6, size: 0.08, seed: 1}
colliders:
  - box: {min: [0.5, 0.98, 0.65], max: [1.5, 1.02, 1.05]}
    keyframes:
      - {time: 0, rotation: [0, 0, 0]}
      - {time: 60, rotation: [0, 0, 3600]}
render:
  camera: {azimuth: -15, elevation: 18, target: [1, 1, 0.95], distance: 4.4}
  colors: {colliders: [0.55, 0.2, 0.08]}
  extinction: 40
