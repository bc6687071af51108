package dev.sluice.installer;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.sluice.domain.home.Home;
import dev.sluice.installer.CleanMachine.Running;
import dev.sluice.runtime.platform.home.PrivateFiles;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** Builds the packages, unpacks the archive far from the checkout, and uses it as someone with no JDK would. */
@EnabledOnOs(OS.LINUX)
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
@Tag("slow")
class PackagesTest {
    private static final Checkout CHECKOUT = new Checkout(
            Path.of("..").toAbsolutePath().normalize(),
            Path.of(System.getProperty("quick") == null ? "target" : "target/quick"));

    private List<Path> packages;
    private Path installed;
    private Path folder;
    private CleanMachine machine;
    private Path sluice;

    @BeforeAll
    void buildAndUnpack(@TempDir Path elsewhere) throws Exception {
        packages = Packages.build(CHECKOUT);
        Path programs = Files.createDirectory(elsewhere.resolve("my programs"));
        try (var unpacker = new CleanMachine(elsewhere)) {
            unpacker.run(CleanMachine.find("tar"), "-xzf", packageEndingIn(".tar.gz"), "-C", programs);
        }
        installed = programs.resolve("sluice-" + CHECKOUT.version());
    }

    @BeforeEach
    void createMachine(@TempDir Path temporary) throws IOException {
        folder = temporary;
        machine = new CleanMachine(folder);
        sluice = Files.createSymbolicLink(folder.resolve("bin/sluice"), installed.resolve("bin/sluice"));
    }

    @AfterEach
    void closeMachine() {
        machine.close();
    }

    @Test
    void theDemoOpensItsWindowAndEveryScreenShowsItsData() throws Exception {
        Running screen = machine.start(
                CleanMachine.find("Xvfb"), "-displayfd", 1, "-nolisten", "tcp", "-screen", 0, "1600x900x24");
        machine.set("DISPLAY", ":" + screen.awaitLine("\\d+"));
        machine.set("JAVA_OPTS", "-XX:TieredStopAtLevel=1");
        Running demo = machine.start(sluice, "demo");
        demo.awaitLine(".*close is not a decimal.*");
        String windowClass = Files.readString(installed.resolve("share/applications/sluice.desktop"))
                .replaceFirst("(?s).*StartupWMClass=(\\S+).*", "^$1\\$");
        Path consoleLog = machine.home().logs().resolve("console.log");
        await().atMost(Duration.ofMinutes(3))
                .untilAsserted(() -> assertThat(machine.start(
                                        CleanMachine.find("xdotool"), "search", "--onlyvisible", "--class", windowClass)
                                .process()
                                .waitFor())
                        .as(() -> "The menu entry's window. " + demo.output() + PrivateFiles.read(consoleLog))
                        .isZero());
        // For the manual, the demo's live trades get time to fill the overview's chart.
        Thread.sleep(Duration.ofSeconds(Long.getLong("tour.waitSeconds", 0)));

        try {
            assertThat(machine.run(
                            installed.resolve("lib/runtime/bin/java"),
                            "-XX:TieredStopAtLevel=1",
                            "-Dprism.order=sw",
                            "-Dtestfx.robot=glass",
                            "-Dtestfx.robot.write_sleep=0",
                            "-Dtestfx.robot.move_max_count=1",
                            "-cp",
                            tourPath(),
                            "dev.sluice.desktop.Tour"))
                    .contains("Overview opened", "Access opened");
        } finally {
            keepPictures();
        }

        assertThat(Files.readString(consoleLog)).doesNotContain("Exception", "NoClassDefFound");
        assertThat(machine.run(sluice, "doctor")).contains("workers");
        assertThat(Files.readString(Path.of("/proc/" + demo.process().pid() + "/maps")))
                .as("what the runtime has loaded")
                .contains(installed + "/lib/app/runtime.jsa")
                .doesNotContain("libgtk", "libglass", "libX11", "libawt", "libfreetype");
        machine.run(sluice, "stop");
        assertThat(machine.home().data().resolve("mongodb")).isNotEmptyDirectory();
    }

    @Test
    void theLauncherTakesJavaOptionsAndAnyFileNameInAnyLocale() {
        machine.set("JAVA_OPTS", "-Xmx200m  -XX:+PrintCommandLineFlags");
        // The shell makes the name, because this JVM's own locale may be unable to.
        String script = "name=$(printf 'M\\303\\244rz *.csv'); printf 'a\\n1\\n' >\"$name\"; sluice preview \"$name\"";

        assertThat(machine.run("/bin/sh", "-c", script)).contains("MaxHeapSize=209715200", "{\"a\":\"1\"}");
        assertThat(machine.run(sluice, "--version")).contains("sluice " + CHECKOUT.version());
    }

    @Test
    void itsOwnMicromambaWillFetchTheServices() {
        machine.set("SLUICE_CACHE", folder.resolve("empty").toString());

        assertThat(machine.run(sluice, "doctor")).contains(installed + "/lib/app/micromamba will fetch MongoDB");
        assertThat(machine.run(installed.resolve("lib/app/micromamba"), "--version"))
                .matches("[\\d.]+\\s*");
    }

    @Test
    void theConsolesClassCacheSurvivesTheMove() {
        assertThat(machine.run(
                        installed.resolve("lib/runtime/bin/java"),
                        "-Xshare:on",
                        "-XX:SharedArchiveFile=" + installed.resolve("lib/app/console.jsa"),
                        "-cp",
                        installed.resolve("lib/app/console.jar"),
                        "-version"))
                .contains("sharing");
    }

    @Test
    void nothingInItNamesAFolderOfThisMachine() throws IOException {
        List<String> folders = new ArrayList<>(List.of(
                System.getProperty("java.home"),
                System.getProperty("user.home") + "/.m2",
                Home.of(System.getenv()).cache().toString()));
        Stream.of("installer", "shared-domain", Checkout.RUNTIME, Checkout.CONSOLE)
                .forEach(module -> folders.add(CHECKOUT.root().resolve(module).toString()));

        try (Stream<Path> files = Files.walk(installed)) {
            for (Path file : files.filter(it -> !Files.isDirectory(it)).toList()) {
                assertThat(file.toRealPath()).startsWith(installed);
                assertThat(folders).as("folders named in %s", file).noneMatch(content(file)::contains);
            }
        }
    }

    @Test
    void everyShippedJarHasItsLicence() throws IOException {
        assertThat(installed.resolve("legal/LGPL-2.1.txt")).content().contains("GNU LESSER GENERAL PUBLIC LICENSE");
        String listed = Files.readString(installed.resolve("legal/libraries.txt"));

        assertThat(installed.resolve("lib/app/jars").toFile().list())
                .filteredOn(jar -> !listed.contains("\n" + jar + " "))
                .hasSize(3)
                .allMatch(own -> own.endsWith("-" + CHECKOUT.version() + ".jar"));
        assertThat(installed.resolve("legal"))
                .isDirectoryRecursivelyContaining("glob:**/micromamba/mamba/LICENSE")
                .isDirectoryRecursivelyContaining("glob:**/flatlaf-fonts-inter-*/*inter-LICENSE.txt")
                .isDirectoryRecursivelyContaining("glob:**/flatlaf-fonts-jetbrains-mono-*/*OFL.txt");
        assertThat(installed.resolve("lib/runtime/legal/java.base/LICENSE")).isNotEmptyFile();
    }

    @Test
    void theDebianPackageAddsACommandAMenuEntryAndAUnit() {
        Path deb = packageEndingIn(".deb");
        machine.set("PATH", System.getenv("PATH"));

        assertThat(machine.run(CleanMachine.find("dpkg-deb"), "--field", deb))
                .contains("Package: sluice", "Version: " + CHECKOUT.version(), "libgtk-3-0");
        assertThat(machine.run(CleanMachine.find("dpkg-deb"), "--contents", deb).lines())
                .allMatch(line -> line.matches("(lrwxrwxrwx|[d-]rw[x-]r-[x-]r-[x-]|h.*) root/root .*"))
                .map(line -> line.substring(line.indexOf(" ./") + 2))
                .contains(
                        "/usr/bin/sluice -> /opt/sluice/bin/sluice",
                        "/opt/sluice/lib/app/micromamba",
                        "/lib/systemd/system/sluice.service",
                        "/usr/share/applications/sluice.desktop",
                        "/usr/share/icons/hicolor/scalable/apps/sluice.svg",
                        "/usr/share/bash-completion/completions/sluice",
                        "/usr/share/zsh/vendor-completions/_sluice");
    }

    /** The packaged console, and of the checkout only the tour and the libraries that drive it. */
    private String tourPath() {
        Path tour = CHECKOUT.root()
                .resolve(Checkout.CONSOLE)
                .resolve(CHECKOUT.built())
                .resolve("test-classes");
        return Stream.concat(
                        Stream.of(installed.resolve("lib/app/console.jar").toString(), tour.toString()),
                        Arrays.stream(System.getProperty("java.class.path").split(File.pathSeparator))
                                .filter(jar -> jar.matches(".*/(testfx|assertj|awaitility|hamcrest)[^/]*\\.jar")))
                .collect(Collectors.joining(File.pathSeparator));
    }

    private void keepPictures() throws IOException {
        Path kept = CHECKOUT.output("screenshots");
        PrivateFiles.deleteFolder(kept);
        Files.createDirectories(kept);
        for (File picture : Stream.ofNullable(
                        folder.resolve("target/screenshots").toFile().listFiles())
                .flatMap(Stream::of)
                .filter(file -> !file.getName().endsWith("-dark.png"))
                .toList()) {
            Files.copy(picture.toPath(), kept.resolve(picture.getName().replace("-light", "")));
        }
    }

    private Path packageEndingIn(String ending) {
        return packages.stream()
                .filter(file -> file.toString().endsWith(ending))
                .findFirst()
                .orElseThrow(() -> new AssertionError("No " + ending + " among " + packages));
    }

    /** Sluice's own jars are unpacked. The others were not built here. */
    private static String content(Path file) throws IOException {
        if (!file.toString().matches(".*(/app/\\w+|-" + CHECKOUT.version() + ")\\.jar")) {
            return Files.readString(file, ISO_8859_1);
        }
        var text = new StringBuilder();
        try (var jar = new ZipFile(file.toFile())) {
            for (ZipEntry entry : jar.stream().toList()) {
                text.append(new String(jar.getInputStream(entry).readAllBytes(), ISO_8859_1));
            }
        }
        return text.toString();
    }
}
