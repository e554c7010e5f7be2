// What the adapters for JUnit share. An adapter runs the cases whose ids are the lines of .gavel-cases, and adds an XML
// element to .gavel-report for each as it ends. With the argument "list" it lists all cases.
// Classes of java.lang are imported where a solution may well have one of the same name.
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.Class;
import java.lang.Math;
import java.lang.Runtime;
import java.lang.StringBuilder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

final class GavelSuite {
  static final int LONGEST_MESSAGE = 4000;

  final boolean lists;
  final List<String> wanted = Files.readAllLines(Paths.get(".gavel-cases"));
  private final FileOutputStream file = new FileOutputStream(".gavel-report", true);

  GavelSuite(String[] arguments) throws IOException { lists = arguments.length > 0; }

  // Each id starts with its class's name and a blank.
  List<Class<?>> classes() throws Exception {
    Set<String> names = new TreeSet<>();
    for (String id : wanted) names.add(id.substring(0, id.indexOf(' ')));
    if (lists) {
      Path top = Paths.get(GavelSuite.class.getProtectionDomain().getCodeSource().getLocation().toURI());
      for (Object found : Files.walk(top).toArray()) {
        String name = top.relativize((Path) found).toString().replace('/', '.');
        if (name.endsWith(".class") && !name.startsWith("Gavel")) names.add(name.substring(0, name.lastIndexOf('.')));
      }
    }
    List<Class<?>> classes = new ArrayList<>();
    for (String name : names) classes.add(Class.forName(name, false, GavelSuite.class.getClassLoader()));
    return classes;
  }

  // Takes names and values in turn, and leaves out those that are null.
  synchronized void report(Object... fields) {
    StringBuilder element = new StringBuilder("<case");
    for (int at = 0; at < fields.length; at += 2) {
      if (fields[at + 1] == null) continue;
      element.append(' ').append(fields[at]).append("=\"");
      for (char character : fields[at + 1].toString().toCharArray()) {
        if ("&<\"\t\r\n".indexOf(character) >= 0) {
          element.append("&#").append((int) character).append(';');
        } else if (character != 0) {
          element.append(character);
        }
      }
      element.append('"');
    }
    try {
      file.write(element.append("/>\n").toString().getBytes(StandardCharsets.UTF_8));
    } catch (IOException error) {
      throw new UncheckedIOException(error);
    }
  }

  // The id is "" for an error outside any case.
  void reportEnd(String id, Throwable thrown, boolean isSkipped) {
    if (thrown == null) {
      report("id", id, "passed", true);
      return;
    }
    boolean isFailure = isSkipped || thrown instanceof AssertionError;
    if (!isFailure) {
      System.err.print("Exception in thread \"main\" ");
      thrown.printStackTrace();
    }
    String text = isFailure && !isSkipped && thrown.getMessage() != null ? thrown.getMessage() : thrown.toString();
    report("id", id, isFailure ? "failure" : "error", text.substring(0, Math.min(text.length(), LONGEST_MESSAGE)));
  }

  static String withoutPackage(String name) { return name.substring(name.lastIndexOf('.') + 1).replace('$', '.'); }

  // Waits for no thread that the solution has left running.
  static void finish() {
    System.out.flush();
    Runtime.getRuntime().halt(0);
  }
}
