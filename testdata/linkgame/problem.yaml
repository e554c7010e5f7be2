problem_format_version: 2025-09
type: pass-fail
name:
  en: Link Game
  zh: 连连看
uuid: 0bfad603-5df3-4ba1-8e2d-0457190ae8e6
source: NetEase Games test on hihoCoder
keywords: [breadth-first search, grid]
limits:
  time_limit: 1.0
  memory: 256
