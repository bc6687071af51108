package dev.sluice.installer;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import org.apache.commons.io.file.PathUtils;

/** Makes the archive and the Debian package of jpackage's application image. */
record LinuxPackages(Checkout checkout, Path image, ProgramRunner tools) {
    private static final String ARCHITECTURE = System.getProperty("os.arch").replace("aarch64", "arm64");

    /** The files that the system looks for under {@code /usr/share}. The archive has them under {@code share}. */
    private static final List<String> SHARED = List.of(
            "applications/sluice.desktop",
            "icons/hicolor/scalable/apps/sluice.svg",
            "icons/hicolor/512x512/apps/sluice.png",
            "bash-completion/completions/sluice",
            "zsh/vendor-completions/_sluice");

    /** A script replaces jpackage's launcher, which knows no JAVA_OPTS and asks dpkg about itself at each start. */
    void addLauncher() throws IOException, InterruptedException {
        for (String unused : List.of("libapplauncher.so", "sluice.png", "app/sluice.cfg", "app/.jpackage.xml")) {
            Files.deleteIfExists(image.resolve("lib").resolve(unused));
        }
        runnable(copy(checkout.source("linux/sluice"), image.resolve("bin/sluice")));
        runnable(image.resolve("lib/app/micromamba"));
        Files.move(image.resolve("lib/app/legal"), image.resolve("legal"));
        copy(checkout.source("linux/sluice.service"), image.resolve("share/systemd/sluice.service"));
        for (String name : SHARED) {
            Path file = image.resolve("share").resolve(name);
            if (name.startsWith("bash")) {
                Files.createDirectories(file.resolve("..").normalize());
                tools.run(tools.command(image.resolve("bin/sluice"), "completion")
                        .redirectErrorStream(false)
                        .redirectOutput(file.toFile()));
            } else {
                Path folder = name.startsWith("icons") ? checkout.root().resolve("icons") : checkout.source("linux");
                copy(folder.resolve(file.getFileName()), file);
            }
        }
    }

    /** Moves the image into the packages, so it is gone afterwards. */
    void wrap(Path dist) throws IOException, InterruptedException {
        Path tree = image.resolveSibling("deb");
        Path installed =
                Files.move(image, Files.createDirectories(tree.resolve("opt")).resolve("sluice"));
        addSystemFiles(tree, installed);
        tools.run("chmod", "-R", "u+w,go=rX", tree);
        String name = "sluice-" + checkout.version();
        Process archive = tools.start(tools.command(
                "tar",
                "--create",
                "--gzip",
                "--file=" + dist.resolve(name + "-linux-" + ARCHITECTURE + ".tar.gz"),
                "--owner=root:0",
                "--group=root:0",
                "--sort=name",
                "--transform=s,^sluice," + name + ",S",
                "--directory=" + tree.resolve("opt"),
                "sluice"));
        try {
            ProcessBuilder deb =
                    tools.command("dpkg-deb", "--root-owner-group", "-Zgzip", "-z6", "--build", tree, dist);
            // This variable would change the jars' times, and Java would then ignore the class caches.
            deb.environment().remove("SOURCE_DATE_EPOCH");
            if (Files.isExecutable(Path.of("/usr/bin/dpkg-deb"))) {
                tools.run(deb);
            } else {
                Packages.say("There is no dpkg-deb here, so only the archive is made.");
            }
        } finally {
            tools.await(archive, "tar");
        }
    }

    /** jpackage's own Debian package holds nothing outside /opt, and fails to install where there is no desktop. */
    private void addSystemFiles(Path tree, Path installed) throws IOException {
        for (String name : SHARED) {
            copy(
                    installed.resolve("share").resolve(name),
                    tree.resolve("usr/share").resolve(name));
        }
        copy(checkout.source("linux/sluice.service"), tree.resolve("lib/systemd/system/sluice.service"));
        copy(installed.resolve("legal/NOTICE"), tree.resolve("usr/share/doc/sluice/copyright"));
        Files.createSymbolicLink(
                Files.createDirectories(tree.resolve("usr/bin")).resolve("sluice"), Path.of("/opt/sluice/bin/sluice"));
        String control = Files.readString(checkout.source("linux/deb/control"))
                .replace("@VERSION@", checkout.version())
                .replace("@ARCHITECTURE@", ARCHITECTURE)
                .replace("@KIBIBYTES@", String.valueOf(PathUtils.sizeOfDirectory(tree) / 1024));
        for (String script : List.of("postinst", "prerm", "postrm")) {
            runnable(copy(checkout.source("linux/deb/" + script), tree.resolve("DEBIAN/" + script)));
        }
        Files.writeString(tree.resolve("DEBIAN/control"), control);
    }

    private static Path copy(Path file, Path copy) throws IOException {
        Files.createDirectories(copy.resolve("..").normalize());
        return Files.copy(file, copy, StandardCopyOption.REPLACE_EXISTING);
    }

    private static void runnable(Path file) throws IOException {
        Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rwxr-xr-x"));
    }
}
