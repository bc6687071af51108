package dev.sluice.installer;

import dev.sluice.runtime.platform.SetupException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.StringJoiner;
import java.util.jar.Attributes;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;

/** The jars of the two programs. Each starts from an empty jar that names its class path, so the folder can be moved. */
final class Application {
    private static final String OPTIONS = "runtime.options";

    private Application() {}

    static void layOut(Checkout checkout, Path app) throws IOException {
        Files.createDirectory(app.resolve("jars"));
        add(checkout.classPath(Checkout.RUNTIME), app, "runtime.jar");
        add(checkout.classPath(Checkout.CONSOLE), app, "console.jar");
        try (InputStream options = Objects.requireNonNull(Application.class.getResourceAsStream("/" + OPTIONS))) {
            Files.copy(options, app.resolve(OPTIONS));
        }
    }

    private static void add(List<Path> classPath, Path app, String name) throws IOException {
        var entries = new StringJoiner(" ");
        for (Path jar : classPath) {
            if (!LinkedJava.holds(jar)) {
                String entry = "jars/" + jar.getFileName();
                copyOnce(jar, app.resolve(entry));
                entries.add(entry);
            }
        }
        var manifest = new Manifest();
        manifest.getMainAttributes().put(Attributes.Name.MANIFEST_VERSION, "1.0");
        manifest.getMainAttributes().put(Attributes.Name.CLASS_PATH, entries.toString());
        new JarOutputStream(Files.newOutputStream(app.resolve(name)), manifest).close();
    }

    private static void copyOnce(Path jar, Path copy) throws IOException {
        if (Files.notExists(copy)) {
            Files.copy(jar, copy);
        } else if (Files.mismatch(jar, copy) >= 0) {
            throw new SetupException("Two different libraries are called " + jar.getFileName() + ". Exclude one.");
        }
    }
}
