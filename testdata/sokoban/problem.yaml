problem_format_version: 2025-09
type: pass-fail
name:
  en: Sokoban Replay
  zh: 推箱子
uuid: 83038ded-c480-448e-81f5-cba9f559bc33
source: NetEase Games test on hihoCoder
keywords: [simulation, grid]
limits:
  time_limit: 1.0
  memory: 256
