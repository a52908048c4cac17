import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Paths;

/**
 * Runs stock TLC on one model after another, which spares the start of a JVM for each. The argument is the jar. A line
 * of the input is a folder and TLC's options, with tabs between them. The output is TLC's, and then a line of its own.
 *
 * TLC keeps its state in static fields, the order of strings among it, so each run loads TLC's classes afresh.
 */
public class TlcBatch {
  public static void main(String[] args) throws Exception {
    URL[] jar = {Paths.get(args[0]).toUri().toURL()};
    BufferedReader input = new BufferedReader(new InputStreamReader(System.in));
    for (String line; (line = input.readLine()) != null; ) {
      try (URLClassLoader loader = new URLClassLoader(jar, ClassLoader.getPlatformClassLoader())) {
        Thread.currentThread().setContextClassLoader(loader);
        String[] parts = line.split("\t", 2);
        check(loader, parts[0], parts[1].split("\t"));
      }
      System.out.println("\n-- end of run --");
    }
    System.exit(0);
  }

  private static void check(ClassLoader loader, String folder, String[] options) throws Exception {
    Class<?> main = loader.loadClass("tlc2.TLC");
    Object tlc = main.getConstructor().newInstance();
    main.getMethod("handleParameters", String[].class).invoke(tlc, (Object) options);
    Class<?> finder = loader.loadClass("util.SimpleFilenameToStream");
    Object resolver = finder.getConstructor(String.class).newInstance(folder);
    main.getMethod("setResolver", loader.loadClass("util.FilenameToStream")).invoke(tlc, resolver);
    main.getMethod("process").invoke(tlc);
  }
}
