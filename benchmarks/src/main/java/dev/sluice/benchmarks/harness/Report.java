package dev.sluice.benchmarks.harness;

import com.sun.management.OperatingSystemMXBean;
import java.io.IOException;
import java.io.PrintWriter;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** The results of a run as one Markdown table, with its notes and the hardware. */
public final class Report {
    private final boolean judged;
    private final List<Result> results = new ArrayList<>();
    private final List<String> notes = new ArrayList<>();
    private final OperatingSystemMXBean system = ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class);
    private final double loadBefore = system.getSystemLoadAverage();

    /** @param judged false when the sizes are too small for a goal to mean anything */
    public Report(boolean judged) {
        this.judged = judged;
    }

    public void add(Result result) {
        results.add(result);
    }

    void note(String line) {
        notes.add(line);
    }

    public boolean missedAGoal() {
        return judged && !results.stream().allMatch(Result::met);
    }

    public void print(PrintWriter out) {
        out.println("| Case | Sluice | Peer | Ratio | Goal | Met |");
        out.println("|---|---:|---|---:|---|---|");
        for (Result row : results) {
            String met = !judged || row.goal().equals(Result.Goal.NONE) ? "" : row.met() ? "Yes" : "**No**";
            out.println("| "
                    + String.join(
                            " | ",
                            row.name(),
                            row.sluice(),
                            row.peer(),
                            row.ratio(),
                            row.goal().words(),
                            met)
                    + " |");
        }
        out.println();
        notes.forEach(note -> out.println("- " + note));
        out.println("- " + hardware());
        out.flush();
    }

    private String hardware() {
        return String.format(
                Locale.ROOT,
                "Hardware: %d cores of %s, %.0f GB of memory, %s, Java %d. The load average was %.1f at the start.",
                system.getAvailableProcessors(),
                processor(),
                system.getTotalMemorySize() / (double) (1 << 30),
                system.getName(),
                Runtime.version().feature(),
                loadBefore);
    }

    private String processor() {
        try {
            return Files.readAllLines(Path.of("/proc/cpuinfo")).stream()
                    .filter(line -> line.startsWith("model name"))
                    .map(line -> line.substring(line.indexOf(':') + 1).strip())
                    .findFirst()
                    .orElse(system.getArch());
        } catch (IOException notLinux) {
            return system.getArch();
        }
    }
}
