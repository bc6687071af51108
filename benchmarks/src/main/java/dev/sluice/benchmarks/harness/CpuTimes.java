package dev.sluice.benchmarks.harness;

import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;

/** The CPU seconds that some processes have used, by name. They say where time goes even on a busy machine. */
public record CpuTimes(Map<String, Double> seconds) {
    public static CpuTimes of(Map<String, ProcessHandle> processes) {
        Map<String, Double> seconds = new LinkedHashMap<>();
        processes.forEach((name, process) ->
                process.info().totalCpuDuration().ifPresent(used -> seconds.put(name, used.toNanos() / 1e9)));
        return new CpuTimes(seconds);
    }

    public CpuTimes since(CpuTimes earlier) {
        Map<String, Double> used = new LinkedHashMap<>();
        seconds.forEach((name, now) -> used.put(name, now - earlier.seconds.getOrDefault(name, 0.0)));
        return new CpuTimes(used);
    }

    public double total() {
        return seconds.values().stream().mapToDouble(Double::doubleValue).sum();
    }

    /** The time for each record, such as {@code runtime 41.0 µs, mongodb 22.5 µs}. */
    public String each(long records) {
        return seconds.entrySet().stream()
                .map(used -> String.format(Locale.ROOT, "%s %,.1f µs", used.getKey(), used.getValue() * 1e6 / records))
                .collect(Collectors.joining(", "));
    }
}
