package dev.sluice.installer;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/**
 * A checkout whose jars are built.
 *
 * @param built the folder, within each module, into which Maven has built
 */
record Checkout(Path root, Path built) {
    static final String RUNTIME = "server-runtime";
    static final String CONSOLE = "app-desktop";

    String version() {
        return new Pom(root.resolve("pom.xml")).text("version");
    }

    Path source(String name) {
        return root.resolve("installer/src/main").resolve(name);
    }

    Path output(String name) {
        return root.resolve("installer/target").resolve(name);
    }

    /** The module's jar, and then all that it needs at run time. */
    List<Path> classPath(String module) throws IOException {
        Path folder = root.resolve(module).resolve(built);
        String needed = Files.readString(folder.resolve("classpath.txt")).strip();
        return Stream.concat(
                        Stream.of(folder.resolve(module + "-" + version() + ".jar")),
                        Arrays.stream(needed.split(File.pathSeparator)).map(Path::of))
                .toList();
    }

    /** Other people's jars, of both programs. */
    List<Path> libraries() throws IOException {
        String own = "(shared-domain|" + RUNTIME + "|" + CONSOLE + ")-[^/]*\\.jar";
        return Stream.concat(classPath(RUNTIME).stream(), classPath(CONSOLE).stream())
                .filter(jar -> !jar.getFileName().toString().matches(own))
                .distinct()
                .toList();
    }
}
