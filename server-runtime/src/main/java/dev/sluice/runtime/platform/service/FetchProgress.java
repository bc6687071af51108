package dev.sluice.runtime.platform.service;

import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Reports the progress of a download by micromamba, mamba or conda. They show progress only on a terminal, so it is
 * derived from their log and from the size of the archives in their package folder.
 */
final class FetchProgress {
    private static final Pattern TOTAL = Pattern.compile("Total(?: download)?:\\s+(\\d+(?:\\.\\d+)?) ?([kKMG]?)B");
    private static final Pattern LINKING = Pattern.compile("^(Linking |Executing transaction)", Pattern.MULTILINE);
    private static final Pattern ERROR = Pattern.compile(
            "(?im)^(?:(?:critical|error) +libmamba|Conda\\w*Error:) +(?:Multiple errors occurred:\\s+)?(.+)");
    private static final Pattern ARCHIVE = Pattern.compile(".*\\.(conda|tar\\.bz2)(\\.partial)?");
    private static final double MEGABYTE = 1e6;

    private final Path log;
    private final File packages;
    private final Set<String> before;

    /** Create it before the fetcher starts, so that it can tell new archives from old ones. */
    FetchProgress(Path log, Path packages) {
        this.log = log;
        this.packages = packages.toFile();
        this.before = archives(this.packages).map(FetchProgress::identity).collect(Collectors.toSet());
    }

    String progress() {
        String logText = logText();
        Matcher total = TOTAL.matcher(logText);
        if (!total.find()) {
            return "reading conda-forge's index";
        }
        double all = Double.parseDouble(total.group(1)) * megabytesIn(total.group(2));
        long bytes = archives(packages)
                .filter(file -> !before.contains(identity(file)))
                .mapToLong(File::length)
                .sum();
        double done = bytes / MEGABYTE;
        // The total is rounded.
        if (LINKING.matcher(logText).find() || done >= all - 0.5) {
            return "unpacking";
        }
        return String.format(Locale.ROOT, "%.0f of %.0f MB (%d%%)", done, all, (int) (100 * done / all));
    }

    /** The fetcher's last error message, without any password or token that an address in it holds. */
    Optional<String> lastError() {
        return ERROR.matcher(logText())
                .results()
                .reduce((_, later) -> later)
                .map(last ->
                        last.group(1).strip().replaceAll("//[^/\\s]*@", "//").replaceAll("/t/[^/\\s]+", ""));
    }

    private String logText() {
        try {
            return new String(Files.readAllBytes(log), StandardCharsets.UTF_8);
        } catch (IOException e) {
            return "";
        }
    }

    private static double megabytesIn(String prefix) {
        return switch (prefix) {
            case "G" -> 1e3;
            case "M" -> 1;
            case "" -> 1e-6;
            default -> 1e-3;
        };
    }

    /** Not {@code Files.walk}, which fails when a file goes, and would enter each unpacked package. */
    private static Stream<File> archives(File entry) {
        if (ARCHIVE.matcher(entry.getName()).matches()) {
            return Stream.of(entry);
        }
        File[] inside = new File(entry, "info").exists() ? null : entry.listFiles();
        return inside == null ? Stream.empty() : Stream.of(inside).flatMap(FetchProgress::archives);
    }

    private static String identity(File file) {
        return file + " " + file.lastModified();
    }
}
