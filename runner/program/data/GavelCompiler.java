// javac, kept running. Each line of input holds the arguments of one compile, with a NUL between them. Each answer is one
// write: '+' and all that javac printed if it succeeded, or '-'. The first '+' says that it has started.
import java.io.*;
import java.nio.charset.StandardCharsets;
import javax.tools.ToolProvider;

final class GavelCompiler {
  static final int PIPE_BUF = 4096;
  static final int SOURCE_HAS_ERRORS = 1;

  public static void main(String[] unused) throws IOException {
    BufferedReader requests = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
    OutputStream answers = new FileOutputStream(FileDescriptor.out);
    answers.write('+');
    for (String request; (request = requests.readLine()) != null;) {
      ByteArrayOutputStream answer = new ByteArrayOutputStream();
      answer.write('+');
      // This is the command's own code, with a new compiler and a new file manager each time.
      int status = ToolProvider.getSystemJavaCompiler().run(null, answer, answer, request.split("\0"));
      // After a crash or a lack of memory, even the JDK's own classes may be in a bad state.
      if (status > SOURCE_HAS_ERRORS) return;
      answers.write(status == 0 && answer.size() <= PIPE_BUF ? answer.toByteArray() : new byte[] {'-'});
    }
  }
}
