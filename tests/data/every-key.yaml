# Every key, each with a value of its own.
domain:
  size: [2, 1.5, 3]
  resolution: 12
  open: [left, top]
time:
  fps: 29.97
  frames: 7
  max_cfl: 2.5
smoke:
  buoyancy: -0.5
  cooling: 0.3
  dissipation: 0.1
  vorticity: 2
solver:
  tolerance: 1e-4
x-hot: &hot {density: 9, temperature: 4}
emitters:
  - sphere: {center: [1, 0.75, 0.35], radius: 0.25}
    density: 1.5
    <<: *hot
  - box:
      min: [-1, 0, 0.125]
      max: [0.5, 1, 2]
colliders:
  - box: {min: [0, 0, 1], max: [1, 1, 1]}
initial:
  density: d.npy
  temperature: fields/t.npy
  u: /fields/u.npy
  v: "v w.npy"
  w: w.npy
