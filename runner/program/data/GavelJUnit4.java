// The adapter for JUnit 4, as a listener and a filter: see GavelSuite.java.
import java.lang.Class;
import java.lang.Integer;
import java.lang.annotation.Annotation;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.HashMap;
import java.util.Map;
import org.junit.runner.Description;
import org.junit.runner.JUnitCore;
import org.junit.runner.Request;
import org.junit.runner.RunWith;
import org.junit.runner.manipulation.Filter;
import org.junit.runner.notification.Failure;
import org.junit.runner.notification.RunListener;

final class GavelJUnit4 extends RunListener {
  private final GavelSuite suite;
  private final Map<String, Integer> counts = new HashMap<>();
  private final Map<Description, String> waiting = new HashMap<>();

  private GavelJUnit4(GavelSuite suite) { this.suite = suite; }

  // The members of a Suite are found by themselves.
  private static boolean hasCases(Class<?> type) {
    if (Modifier.isAbstract(type.getModifiers())) return false;
    RunWith runner = type.getAnnotation(RunWith.class);
    if (runner != null) return !runner.value().getSimpleName().matches("Suite|Enclosed|Categories");
    for (Method method : type.getMethods()) {
      if (method.isAnnotationPresent(org.junit.Test.class)) return true;
    }
    return junit.framework.TestCase.class.isAssignableFrom(type);
  }

  // A value of Gradescope's annotation, or null.
  private static Object graded(Description test, String key) throws Exception {
    for (Annotation annotation : test.getAnnotations()) {
      Class<?> type = annotation.annotationType();
      for (Method value : type.getSimpleName().equals("GradedTest") ? type.getMethods() : new Method[0]) {
        if (value.getName().equals(key)) return value.invoke(annotation);
      }
    }
    return null;
  }

  // A parameter's text may come from the solution, so a case is known by its place among its method's.
  private void collect(Class<?> type, Description test) throws Exception {
    for (Description child : test.getChildren()) collect(type, child);
    if (!test.isTest()) return;
    String method = test.getMethodName() == null ? "*" : test.getMethodName();
    String base = type.getName().concat(" ").concat(method.split("\\[")[0]);
    counts.put(base, counts.getOrDefault(base, 0) + 1);
    String id = base.concat(" ").concat(counts.get(base).toString());
    boolean isOff = test.getAnnotation(org.junit.Ignore.class) != null || test.getMethodName() == null;
    if (method.equals("initializationError") || suite.wanted.contains(id)) {
      waiting.put(test, method.equals("initializationError") ? "" : id);
    } else if (suite.lists) {
      suite.report("id", id, "name", GavelSuite.withoutPackage(type.getName()) + "." + method, "off", isOff ? "" : null,
                   "weight", graded(test, "max_score"), "visibility", graded(test, "visibility"));
    }
  }

  private final class Wanted extends Filter {
    @Override
    public boolean shouldRun(Description test) {
      for (Description child : test.getChildren()) {
        if (shouldRun(child)) return true;
      }
      return waiting.containsKey(test);
    }

    @Override
    public String describe() { return "the cases that gavel wants"; }
  }

  private void end(Description test, Throwable thrown, boolean isSkipped) {
    String id = test.isTest() ? waiting.remove(test) : "";
    if (id != null) suite.reportEnd(id, thrown, isSkipped);
  }

  @Override
  public void testFailure(Failure failure) { end(failure.getDescription(), failure.getException(), false); }

  @Override
  public void testAssumptionFailure(Failure failure) { end(failure.getDescription(), failure.getException(), true); }

  @Override
  public void testFinished(Description test) { end(test, null, false); }

  public static void main(String[] arguments) throws Exception {
    GavelJUnit4 adapter = new GavelJUnit4(new GavelSuite(arguments));
    JUnitCore core = new JUnitCore();
    core.addListener(adapter);
    for (Class<?> type : adapter.suite.classes()) {
      if (!hasCases(type)) continue;
      Request request = Request.runner(Request.aClass(type).getRunner());
      adapter.waiting.clear();
      adapter.collect(type, request.getRunner().getDescription());
      if (!adapter.waiting.isEmpty()) core.run(request.filterWith(adapter.new Wanted()));
    }
    GavelSuite.finish();
  }
}
