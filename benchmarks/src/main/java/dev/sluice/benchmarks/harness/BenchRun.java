package dev.sluice.benchmarks.harness;

import com.google.errorprone.annotations.FormatMethod;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One run of {@code ./sluice bench}, as its cases see it: the size, the runtimes, and where results go. */
public final class BenchRun implements AutoCloseable {
    /** At a tiny size, the optimising compiler costs more than it saves. */
    private static final List<String> TINY_JVM = List.of("-XX:TieredStopAtLevel=1");

    private static final double IDLE_CPU_SECONDS = 0.06;

    private final boolean tiny;
    private final List<String> jvmOptions;
    private final Report report;
    private final PrintWriter progress;
    private @Nullable BenchRuntime shared;

    public BenchRun(boolean tiny, List<String> jvmOptions, Report report, PrintWriter progress) {
        this.tiny = tiny;
        this.jvmOptions = List.copyOf(jvmOptions);
        this.report = report;
        this.progress = progress;
    }

    /** What any JVM that is measured starts with. */
    public List<String> plainJvmOptions() {
        return tiny ? TINY_JVM : List.of();
    }

    public boolean tiny() {
        return tiny;
    }

    public int size(int full, int whenTiny) {
        return tiny ? whenTiny : full;
    }

    /** A tiny run has one round and no warm-up. */
    public Rounds rounds(int warmUp, int measured) {
        return tiny ? new Rounds(0, 1) : new Rounds(warmUp, measured);
    }

    /** The runtime that cases share. A case keeps to an organisation of its own, leaves it idle, and does not close it. */
    public BenchRuntime runtime() throws IOException, InterruptedException {
        if (shared == null) {
            shared = newRuntime();
        }
        return shared;
    }

    /** Ends the shared runtime, so that its background work does not slow later cases. The next case gets a new one. */
    public void closeRuntime() {
        if (shared != null) {
            shared.close();
            shared = null;
        }
    }

    /** A runtime for one case, which closes it. */
    public BenchRuntime newRuntime(String... ownJvmOptions) throws IOException, InterruptedException {
        return newRuntime(Map.of(), ownJvmOptions);
    }

    /** {@code settings} are environment variables, such as {@code SLUICE_UNDO_RETENTION_DAYS}. */
    public BenchRuntime newRuntime(Map<String, String> settings, String... ownJvmOptions)
            throws IOException, InterruptedException {
        List<String> options = new ArrayList<>(plainJvmOptions());
        options.addAll(ChildJvm.runtimeOptions());
        options.addAll(jvmOptions);
        options.addAll(List.of(ownJvmOptions));
        return BenchRuntime.start(options, settings);
    }

    /** Waits until the runtime has finished the work of the last measurement, or for ten seconds at most. */
    public void settle(BenchRuntime runtime) throws InterruptedException {
        for (int look = 0; look < size(20, 0); look++) {
            CpuTimes before = runtime.cpu();
            Thread.sleep(500);
            if (runtime.cpu().since(before).total() < IDLE_CPU_SECONDS) {
                return;
            }
        }
    }

    /** Runs work that returns its seconds, and says how much CPU time each of its {@code count} items took. */
    public double profile(BenchRuntime runtime, String item, long count, Rounds.Side work) throws Exception {
        CpuTimes before = runtime.cpu();
        double seconds = work.measure();
        say("  %.1f s; %s took %s", seconds, item, runtime.cpu().since(before).each(count));
        return seconds;
    }

    public void report(Result result) {
        report.add(result);
        say("  %s", result);
    }

    /** A line under the table. */
    @FormatMethod
    public void note(String format, Object... values) {
        report.note(String.format(Locale.ROOT, format, values));
    }

    /** Progress, on standard error. */
    @FormatMethod
    public void say(String format, Object... values) {
        progress.println(String.format(Locale.ROOT, format, values));
        progress.flush();
    }

    @Override
    public void close() {
        closeRuntime();
    }
}
