# The reference plume on 656 x 656 x 984 voxels, which take 11 GiB and so fill a 12 GB card.
domain:
  size: [2, 2, 3]
  resolution: 984
  open: [top]
time:
  frames: 240
  max_cfl: 48
smoke:
  buoyancy: 0.5
  cooling: 0.3
  vorticity: 2
emitters:
  - sphere: {center: [1, 1, 0.35], radius: 0.25}
    density: 1
    temperature: 1
colliders:
  - sphere: {center: [1.1, 1, 1.3], radius: 0.25}
