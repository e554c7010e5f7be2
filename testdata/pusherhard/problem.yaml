problem_format_version: 2025-09
type: scoring
name:
  en: PusherBoy (Hard)
  zh: 推方块（困难版）
uuid: 0d1a907f-247e-46fa-8162-d9084e1f5aab
source: HDU 2821, after the game at hacker.org/push
keywords: [heuristic search, grid]
limits:
  time_limit: 1.0
  memory: 256
