package dev.sluice.installer;

import java.io.File;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;

/** The Java that is shipped: this JDK's modules and JavaFX. Other libraries are not modules, and stay jars. */
final class LinkedJava {
    private static final String MODULES = String.join(
            ",",
            "java.se",
            "javafx.controls",
            "javafx.fxml",
            "jdk.charsets", // Files in legacy encodings
            "jdk.jcmd", // Thread dumps and flight recordings of an installed runtime
            "jdk.jfr",
            "jdk.localedata",
            "jdk.management",
            "jdk.naming.dns", // mongodb+srv addresses
            "jdk.net",
            "jdk.security.auth",
            "jdk.unsupported",
            "jdk.zipfs");

    /** Options built into the shipped Java. Without them it prints its warnings on standard output. */
    private static final String OPTIONS = String.join(
            " ",
            "-Xlog:disable",
            "-Xlog:all=warning,cds*=off,aot*=off:stderr",
            "--enable-native-access=ALL-UNNAMED,javafx.graphics",
            "--sun-misc-unsafe-memory-access=allow",
            "--add-exports=javafx.base/com.sun.javafx.event=ALL-UNNAMED");

    private static final String NATIVE = "*.{so,dylib,dll}";

    private LinkedJava() {}

    static boolean holds(Path jar) {
        return jar.getFileName().toString().startsWith("javafx-");
    }

    static Path link(Checkout checkout, Path java, ProgramRunner tools) throws IOException, InterruptedException {
        // Each JavaFX module comes as an empty jar and another that is named for the system.
        List<Path> javafx = checkout.classPath(Checkout.CONSOLE).stream()
                .filter(jar -> holds(jar) && jar.getFileName().toString().matches(".*\\d-[a-z].*"))
                .toList();
        tools.run(
                ProgramRunner.ofJdk("jlink"),
                "--module-path=" + javafx.stream().map(Path::toString).collect(Collectors.joining(File.pathSeparator)),
                "--add-modules=" + MODULES,
                "--add-options=" + OPTIONS,
                "--exclude-resources=regex:/javafx\\.graphics/[^/]*\\.(so|dylib|dll)",
                "--no-header-files",
                "--no-man-pages",
                "--output=" + java);
        for (Path jar : javafx) {
            unpackNativeLibraries(jar, java.resolve(File.separatorChar == '/' ? "lib" : "bin"));
        }
        return java;
    }

    /** If JavaFX's native libraries stayed inside the image, they would be copied to each user's home folder at the first start. */
    private static void unpackNativeLibraries(Path jar, Path folder) throws IOException {
        try (FileSystem content = FileSystems.newFileSystem(jar);
                DirectoryStream<Path> libraries = Files.newDirectoryStream(content.getPath("/"), NATIVE)) {
            for (Path library : libraries) {
                Path copy = folder.resolve(library.getFileName().toString());
                if (Files.notExists(copy)) {
                    Files.copy(library, copy);
                }
            }
        }
    }
}
