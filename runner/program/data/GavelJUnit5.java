// The adapter for JUnit 5, as a listener: see GavelSuite.java. Only running shows the cases of a parameterised test.
import java.lang.Class;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.platform.engine.TestExecutionResult;
import org.junit.platform.engine.discovery.DiscoverySelectors;
import org.junit.platform.engine.support.descriptor.MethodSource;
import org.junit.platform.launcher.Launcher;
import org.junit.platform.launcher.TestExecutionListener;
import org.junit.platform.launcher.TestIdentifier;
import org.junit.platform.launcher.TestPlan;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;
import org.junit.platform.launcher.core.LauncherFactory;

final class GavelJUnit5 implements TestExecutionListener {
  private static final Pattern CLASS = Pattern.compile("\\[(?:class|runner):([^\\]]+)");
  private static final Pattern PACKAGE_OF_PARAMETER = Pattern.compile("(?<=[(, ])(\\w+\\.)+");

  private final GavelSuite suite;

  private GavelJUnit5(GavelSuite suite) { this.suite = suite; }

  // While cases are listed, a parameter's type may be a stand-in from another package.
  private static String idOf(TestIdentifier test) {
    Matcher type = CLASS.matcher(test.getUniqueId());
    String path = PACKAGE_OF_PARAMETER.matcher(test.getUniqueId()).replaceAll("");
    return type.find() ? type.group(1).concat(" ").concat(path) : "";
  }

  // "LeapTest.isLeap[2]"
  private static String nameOf(TestIdentifier test) {
    if (!(test.getSource().orElse(null) instanceof MethodSource)) return test.getLegacyReportingName();
    MethodSource source = (MethodSource) test.getSource().get();
    String name = GavelSuite.withoutPackage(source.getClassName()) + "." + source.getMethodName();
    for (Matcher number = Pattern.compile(":#(\\d+)|%5B(\\d+)").matcher(test.getUniqueId()); number.find();)
      name += "[" + number.group(number.group(1) != null ? 1 : 2) + "]";
    return name;
  }

  @Override
  public void executionSkipped(TestIdentifier test, String reason) {
    if (suite.lists) {
      suite.report("id", idOf(test), "name", nameOf(test), "off", true);
    } else {
      suite.report("id", idOf(test), "failure", "skipped: " + reason);
    }
  }

  @Override
  public void executionFinished(TestIdentifier test, TestExecutionResult result) {
    boolean hasPassed = result.getStatus() == TestExecutionResult.Status.SUCCESSFUL;
    if (test.isTest() && suite.lists) {
      suite.report("id", idOf(test), "name", nameOf(test));
    } else if (test.isTest() || !hasPassed) {
      Throwable thrown = hasPassed ? null : result.getThrowable().orElse(new AssertionError("failed"));
      boolean isSkipped = result.getStatus() == TestExecutionResult.Status.ABORTED;
      suite.reportEnd(test.isTest() ? idOf(test) : "", thrown, isSkipped);
    }
  }

  // JUnit's own id for a case, which is a method or lies beneath one. Null if there is none.
  private static String uniqueIdOf(String id, TestPlan plan) {
    for (TestIdentifier engine : plan.getRoots()) {
      for (TestIdentifier test : plan.getDescendants(engine)) {
        if (plan.getChildren(test).isEmpty() && id.startsWith(idOf(test)))
          return test.getUniqueId().concat(id.substring(idOf(test).length()));
      }
    }
    return null;
  }

  public static void main(String[] arguments) throws Exception {
    GavelSuite suite = new GavelSuite(arguments);
    Launcher launcher = LauncherFactory.create();
    LauncherDiscoveryRequestBuilder request = LauncherDiscoveryRequestBuilder.request();
    for (Class<?> type : suite.classes()) request.selectors(DiscoverySelectors.selectClass(type));
    String only = suite.wanted.size() == 1 ? uniqueIdOf(suite.wanted.get(0), launcher.discover(request.build())) : null;
    if (only != null)
      request = LauncherDiscoveryRequestBuilder.request().selectors(DiscoverySelectors.selectUniqueId(only));
    launcher.execute(request.build(), new GavelJUnit5(suite));
    GavelSuite.finish();
  }
}
