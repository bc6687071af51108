package dev.sluice.runtime.fuzz;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A fuzz target's saved inputs: one on each line, with {@code %XX} for each byte that is not printable ASCII. */
record FuzzSeeds(Path file) {
    private static final Pattern ESCAPE = Pattern.compile("%(\\p{XDigit}{2})");
    private static final Pattern NEEDS_ESCAPE = Pattern.compile("[^ -$&-~]| \\z");

    static FuzzSeeds of(Class<?> parser) {
        return new FuzzSeeds(Path.of("src/test/resources/fuzz", parser.getSimpleName() + ".txt"));
    }

    static String line(byte[] input) {
        return NEEDS_ESCAPE
                .matcher(new String(input, ISO_8859_1))
                .replaceAll(odd -> "%%%02X".formatted((int) odd.group().charAt(0)));
    }

    List<byte[]> read() throws IOException {
        return Files.readAllLines(file).stream()
                .map(line -> ESCAPE.matcher(line)
                        .replaceAll(escape ->
                                Matcher.quoteReplacement(Character.toString(Integer.parseInt(escape.group(1), 16))))
                        .getBytes(ISO_8859_1))
                .toList();
    }

    void add(byte[] input) throws IOException {
        Files.writeString(file, line(input) + "\n", StandardOpenOption.APPEND);
    }
}
