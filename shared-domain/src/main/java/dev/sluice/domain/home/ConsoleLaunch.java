package dev.sluice.domain.home;

import java.nio.file.Path;
import java.util.List;

/**
 * What {@code sluice} sends to the console that it opens, as the first JSON line of the console's standard input.
 * {@link TaskUpdate}s follow while it starts the runtime. Both programs are of one release, so this is no stored
 * format.
 *
 * @param taskCommand the command that runs a {@link Task}: the name of the task is appended, and it prints updates
 * @param folder where the console keeps its own files
 * @param local whether to open on the home's runtime, whichever the console was on last
 */
public record ConsoleLaunch(List<String> taskCommand, String folder, boolean starting, boolean local) {
    /** The argument that tells the console to read a launch from its standard input. */
    public static final String ARGUMENT = "--launched";

    /**
     * For the console's JVM, however it is installed. The optimising compiler waits for fifty times the usual use, so
     * that a start and an idle window do not pay for it. Ciphers get it as early as ever: they are ten times slower
     * without it, which would hold up an upload over TLS.
     */
    public static final List<String> JVM_OPTIONS = List.of(
            "-XX:Tier4InvocationThreshold=250000",
            "-XX:Tier4MinInvocationThreshold=30000",
            "-XX:Tier4CompileThreshold=750000",
            "-XX:Tier4BackEdgeThreshold=2000000",
            "-XX:CompileCommand=quiet",
            "-XX:CompileCommand=CompileThresholdScaling,com.sun.crypto.*::*,0.02",
            // Memory stays near what is in use, and a collection is shorter than a person notices.
            "-Xms64m",
            "-XX:TrimNativeHeapInterval=30000",
            "-XX:MaxGCPauseMillis=30");

    /** The exit status of a console that found another open, and brought that one forward. */
    public static final int ALREADY_OPEN = 4;

    /** What the console cannot do through the admin API. */
    public enum Task {
        START,
        SAMPLE
    }

    /** Progress of a {@link Task}. The last update is {@code DONE} or {@code FAILED}. */
    public record TaskUpdate(Kind kind, String text) {
        public enum Kind {
            PROGRESS,
            DONE,
            FAILED
        }

        public static TaskUpdate progress(String text) {
            return new TaskUpdate(Kind.PROGRESS, text);
        }

        public static TaskUpdate done() {
            return new TaskUpdate(Kind.DONE, "");
        }

        public static TaskUpdate failed(String reason) {
            return new TaskUpdate(Kind.FAILED, reason);
        }
    }

    public static Path folderIn(Home home) {
        return home.root().resolve("console");
    }

    /** Exists while the console is set to a remote runtime, and names its profile. The home's is then not started. */
    public static Path chosenProfile(Path folder) {
        return folder.resolve("profile");
    }
}
