package dev.sluice.installer;

import dev.sluice.runtime.platform.SetupException;
import dev.sluice.runtime.platform.home.PrivateFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** {@code ./sluice package}: links a Java, lays the application out beside it, and wraps both for this system. */
public final class Packages {
    private Packages() {}

    /** Takes the checkout, and the folder of each module into which Maven has built. */
    public static void main(String[] arguments) throws IOException, InterruptedException {
        try {
            build(new Checkout(Path.of(arguments[0]), Path.of(arguments[1]))).forEach(System.out::println);
        } catch (SetupException e) {
            System.err.println(e.getMessage());
            System.exit(1);
        }
    }

    /** Gives the packages, which replace those of the last build. */
    static List<Path> build(Checkout checkout) throws IOException, InterruptedException {
        Path work = emptied(checkout.output("work"));
        Path dist = emptied(checkout.output("dist"));
        var tools = new ProgramRunner(checkout.root(), work.resolve("tools.log"));
        String system = system();
        Path app = Files.createDirectory(work.resolve("app"));

        say("Collecting the libraries, micromamba and their licences.");
        Application.layOut(checkout, app);
        Notices.write(checkout, app.resolve("legal"));
        Micromamba.copyTo(app, work.resolve("micromamba"), tools);
        say("Linking Java and JavaFX.");
        Path java = LinkedJava.link(checkout, work.resolve("java"), tools);

        Path made = system.equals("linux") ? work : dist;
        tools.run(
                ProgramRunner.ofJdk("jpackage"),
                "@" + checkout.source("jpackage/common.args"),
                "@" + checkout.source("jpackage/" + system + ".args"),
                "--app-version",
                system.equals("macos") ? macVersion(checkout.version()) : checkout.version(),
                "--input",
                app,
                "--runtime-image",
                java,
                "--dest",
                made);
        if (system.equals("linux")) {
            var linux = new LinuxPackages(checkout, work.resolve("sluice"), tools);
            linux.addLauncher();
            say("Running the demo once, to learn which classes a start needs.");
            new ClassCaches(work.resolve("sluice"), work.resolve("training"), tools).make();
            say("Compressing.");
            linux.wrap(dist);
        }
        PrivateFiles.deleteFolder(work);
        try (Stream<Path> packages = Files.list(dist)) {
            return packages.sorted().toList();
        }
    }

    static void say(String message) {
        System.err.println(message);
    }

    private static String system() {
        String name = System.getProperty("os.name");
        return name.startsWith("Mac") ? "macos" : name.startsWith("Windows") ? "windows" : "linux";
    }

    /** macOS refuses a version that starts with 0, so the leading 0 is dropped there. */
    private static String macVersion(String version) {
        return version.replaceFirst("^0\\.", "");
    }

    private static Path emptied(Path folder) throws IOException {
        PrivateFiles.deleteFolder(folder);
        return Files.createDirectories(folder);
    }
}
