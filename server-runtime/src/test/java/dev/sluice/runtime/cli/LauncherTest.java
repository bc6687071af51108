package dev.sluice.runtime.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.sluice.runtime.platform.home.PrivateFiles;
import dev.sluice.runtime.platform.web.WebServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs the real launcher in a small checkout, where scripts stand for Maven and the JVM and report how they were run. */
class LauncherTest {
    private Path folder;
    private Path checkout;
    private Path source;

    @BeforeEach
    void layOutCheckout(@TempDir Path temporary) throws IOException {
        folder = temporary.toRealPath();
        checkout = folder.resolve("my checkout");
        source = checkout.resolve("server-runtime/src/main/Main.java");
        for (Path file : List.of(source, checkout.resolve("pom.xml"), checkout.resolve("server-runtime/pom.xml"))) {
            PrivateFiles.write(file, "first");
        }
        script(checkout.resolve("sluice"), Files.readString(Path.of("../sluice")));
        PrivateFiles.write(folder.resolve("jdk/release"), "JAVA_VERSION=\"25.0.1\"\n");
        script(folder.resolve("jdk/bin/javac"), "#!/bin/sh\n");
        script(folder.resolve("jdk/bin/java"), "#!/bin/sh\nprintf '%s\\n' $$ \"$PWD\" \"$@\"\n");
        script(folder.resolve("bin/mvn"), """
                #!/bin/sh
                echo Much noise
                root=$(dirname "$4")
                echo build >>"$root/../builds"
                if grep -q broken "$root/server-runtime/src/main/Main.java"; then echo "[ERROR] Main.java:1"; exit 1; fi
                echo >"$root/../library.jar"
                for module in server-runtime app-desktop; do
                  mkdir -p "$root/$module/target/quick"
                  cp "$root/server-runtime/src/main/Main.java" "$root/$module/target/quick/$module-1.jar"
                  printf %s "$(dirname "$root")/library.jar" >"$root/$module/target/quick/classpath.txt"
                done
                """);
        Files.createSymbolicLink(folder.resolve("bin/sluice"), Path.of("../my checkout/sluice"));
    }

    @Test
    void throughALinkItBecomesTheJvmInTheCallersFolderAndPrintsNothingOfItsOwn() throws IOException {
        Process launcher = launch("preview", "a b*.csv", "");

        assertThat(output(launcher))
                .startsWith(String.valueOf(launcher.pid()), folder.toString())
                .containsSubsequence("-Xmx512m", "-Dglob=*", "-cp")
                .endsWith("dev.sluice.runtime.cli.Main", "preview", "a b*.csv", "")
                .doesNotContain("Much noise");
    }

    @Test
    void itBuildsOnceForManyCallersAndAgainOnlyAfterAChange() throws IOException {
        for (Process launcher : List.of(launch("status"), launch("status"), launch("status"))) {
            assertThat(ownJar(launcher)).hasContent("first");
        }
        assertThat(builds()).isOne();

        Files.writeString(source, "other");
        assertThat(ownJar(launch("status"))).hasContent("other");
        Files.delete(folder.resolve("library.jar"));
        output(launch("status"));

        assertThat(builds()).isEqualTo(3);
    }

    @Test
    void aBuildStaysWhileARuntimeUsesIt() throws IOException {
        Path first = ownJar(launch("serve"));
        Path user = Files.createFile(
                first.resolveSibling("pid-" + ProcessHandle.current().pid()));

        Files.writeString(source, "second");
        output(launch("status"));
        assertThat(first).hasContent("first");

        Files.delete(user);
        Files.writeString(source, "third");
        output(launch("status"));
        assertThat(first).doesNotExist();
    }

    @Test
    void aFailedBuildShowsItsErrorsAndRunsNoOldCode() throws IOException {
        output(launch("status"));
        Files.writeString(source, "broken");

        Process launcher = launch("status");

        assertThat(launcher.errorReader().lines())
                .contains("[ERROR] Main.java:1")
                .last()
                .asString()
                .contains("build.log");
        assertThat(launcher.inputReader().lines()).isEmpty();
        assertThat(launcher.onExit().join().exitValue()).isOne();
    }

    @Test
    void aStartThatEndsInOrderLeavesAClassCacheForItsOwnBuildAlone() throws IOException {
        Path build = serveAndAwaitCaching("@cp " + WebServer.class.getName().replace('.', '/') + " 1 2", 0);

        assertThat(output(launch("serve"))).contains("-XX:SharedArchiveFile=" + build.resolve("runtime.jsa"));
        assertThat(build.resolve("runtime.jsa")).hasContent("cache");
        Files.writeString(source, "other");
        assertThat(output(launch("serve"))).noneMatch(option -> option.endsWith("runtime.jsa"));
    }

    @Test
    void neitherAKilledStartNorAFailedDumpLeavesAClassCache() throws IOException {
        String server = WebServer.class.getName().replace('.', '/');

        assertThat(serveAndAwaitCaching(server + " id: 1", 0)).isDirectoryNotContaining("glob:**/runtime*.jsa");
        assertThat(serveAndAwaitCaching("@cp " + server + " 1 2", 1)).isDirectoryNotContaining("glob:**/runtime*.jsa");
    }

    /**
     * Returns the build's folder. The fake JVM writes {@code listed} as its class list, and ends a dump with {@code
     * dumpStatus}.
     */
    private Path serveAndAwaitCaching(String listed, int dumpStatus) throws IOException {
        script(folder.resolve("jdk/bin/java"), """
                #!/bin/sh
                for option; do
                  case $option in
                    -XX:DumpLoadedClassList=*) list=${option#*=}; echo 'LISTED' >"${list%??}pid$$" ;;
                    -Xshare:dump) dump=yes ;;
                    -XX:SharedArchiveFile=*) if [ "$dump" ]; then echo cache >"${option#*=}"; exit STATUS; fi ;;
                  esac
                done
                printf '%s\\n' "$@"
                """.replace("LISTED", listed)
                .replace("STATUS", String.valueOf(dumpStatus)));
        Path build = ownJar(launch("serve")).getParent();
        await().atMost(Duration.ofMinutes(1))
                .untilAsserted(() -> assertThat(build).isDirectoryNotContaining("glob:**/runtime-*-pid*"));
        return build;
    }

    private Process launch(String... arguments) throws IOException {
        ProcessBuilder builder = new ProcessBuilder(folder.resolve("bin/sluice").toString()).directory(folder.toFile());
        builder.command().addAll(List.of(arguments));
        builder.environment().put("JAVA_HOME", folder.resolve("jdk").toString());
        builder.environment().put("JAVA_OPTS", "-Xmx512m  -Dglob=*");
        builder.environment().put("PATH", folder.resolve("bin") + ":" + System.getenv("PATH"));
        return builder.start();
    }

    private long builds() throws IOException {
        return Files.readAllLines(folder.resolve("builds")).size();
    }

    private static List<String> output(Process launcher) {
        List<String> lines = launcher.inputReader().lines().toList();
        List<String> messages = launcher.errorReader().lines().toList();
        assertThat(launcher.onExit().join().exitValue()).as("%s", messages).isZero();
        return lines;
    }

    private static Path ownJar(Process launcher) {
        List<String> arguments = output(launcher);
        return Path.of(arguments.get(arguments.indexOf("-cp") + 1).replaceFirst(":.*", ""));
    }

    private static void script(Path file, String text) throws IOException {
        PrivateFiles.write(file, text);
        Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rwx------"));
    }
}
