// Runs a program that was too slow, and prints where it is every few milliseconds.
// Usage: GavelSampler CLASS [ARGUMENT...]. traces/stack_samples.hpp has the form of the lines.

// The program's own classes may have any name, so every class here is given with its package.
final class GavelSampler extends java.lang.Thread {
  private static final int SHOWN_FRAMES = 12;
  private static final int SAMPLES_PER_PACE = 50;

  public static void main(java.lang.String[] arguments) throws java.lang.Exception {
    java.lang.reflect.Method start = java.lang.Class.forName(arguments[0], false, GavelSampler.class.getClassLoader())
                                         .getMethod("main", java.lang.String[].class);
    start.setAccessible(true);
    GavelSampler sampler = new GavelSampler();
    sampler.setDaemon(true);
    sampler.start();
    start.invoke(null, (java.lang.Object) java.util.Arrays.copyOfRange(arguments, 1, arguments.length));
  }

  @java.lang.Override
  public void run() {
    long pace = 10;
    for (int samples = 1;; ++samples) {
      try {
        sleep(pace);
      } catch (java.lang.InterruptedException interrupted) {
        return;
      }
      for (java.util.Map.Entry<java.lang.Thread, java.lang.StackTraceElement[]> entry : getAllStackTraces().entrySet()) {
        if (!entry.getKey().isDaemon() && entry.getKey().getState() == State.RUNNABLE) print(pace, entry.getValue());
      }
      if (samples % SAMPLES_PER_PACE == 0) pace *= 2;
    }
  }

  private static void print(long milliseconds, java.lang.StackTraceElement[] frames) {
    java.lang.StringBuilder line = new java.lang.StringBuilder("\ngavel-sample run ");
    line.append(milliseconds * 1000).append(" 0 0 0");
    int shown = 0;
    for (java.lang.StackTraceElement frame : frames) {
      if (frame.getClassName().startsWith("java.") || ++shown > SHOWN_FRAMES) continue;
      line.append('\t').append(frame.getFileName()).append(':').append(frame.getLineNumber());
    }
    java.lang.System.err.println(line);
  }
}
