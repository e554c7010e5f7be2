problem_format_version: 2025-09
type: pass-fail
name:
  en: PusherBoy
  zh: 推方块
uuid: ac8a1a53-7fe4-4245-8897-26dd808842c1
source: HDU 2821, after the game at hacker.org/push
keywords: [search, grid]
limits:
  time_limit: 1.0
  memory: 256
