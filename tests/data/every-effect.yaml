# Wind, motion, turbulence and fire. The state in state-format-1-fire is of this scene.
domain:
  size: [5, 4, 3]
  resolution: 5
  open: [left, right]
wind: [0.5, 0, 0]
turbulence: {strength: 1, size: 0.15, period: 0.5, seed: 1}
fire: {rate: 2, heat: 2.5, soot: 1, expansion: 0.5}
emitters:
  - sphere: {center: [2, 2, 1], radius: 1}
    fuel: 1
    velocity: [0, 0, 0.25]
    start: 0.125
    end: 4
    noise: {amount: 0.6, size: 0.07, period: 0.3, seed: 2}
    keyframes:
      - {time: 0, position: [2, 2, 1]}
      - {time: 2, position: [3, 2, 1]}
colliders:
  - box: {min: [3, 1, 1], max: [4, 3, 2], rotation: [0, 20, 0]}
    keyframes:
      - {time: 0, rotation: [0, 0, 0]}
      - {time: 1, rotation: [0, 0, 90], position: [3.5, 2, 2]}
