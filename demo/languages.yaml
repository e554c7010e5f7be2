# The demo shows a judge error on every machine by asking for a toolchain that none has.
javascript:
  program: node-left-out-for-the-demo
