package dev.sluice.runtime.cli.terminal;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.domain.json.Json;
import dev.sluice.domain.json.MalformedJsonException;
import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Reads the JSON or YAML files that people give to commands. */
public final class Documents {
    private static final long LARGEST_BYTES = 16L << 20;

    /** A bundle holds its project's reference tables. */
    private static final long LARGEST_BUNDLE_BYTES = 48L << 20;

    private Documents() {}

    /** Throws a {@link CommandException} that names the file and the place. */
    public static JsonNode read(Path file) throws IOException {
        return read(file, LARGEST_BYTES);
    }

    public static JsonNode readBundle(Path file) throws IOException {
        return read(file, LARGEST_BUNDLE_BYTES);
    }

    private static JsonNode read(Path file, long largest) throws IOException {
        try {
            return Json.parseDocument(text(file, largest));
        } catch (MalformedJsonException e) {
            throw new CommandException(file + " is not valid JSON or YAML at " + e.getMessage(), e);
        }
    }

    /** Throws a {@link CommandException} unless the file is UTF-8 text of a size that fits in memory. */
    public static String text(Path file) throws IOException {
        return text(file, LARGEST_BYTES);
    }

    private static String text(Path file, long largest) throws IOException {
        if (Files.isDirectory(file)) {
            throw new CommandException(file + " is a folder. Name a JSON or YAML file.");
        }
        if (Files.size(file) > largest) {
            throw new CommandException(
                    file + " is over " + (largest >> 20) + " MiB. Check that it is the file that you meant.");
        }
        try {
            return Files.readString(file);
        } catch (CharacterCodingException e) {
            throw new CommandException(file + " is not UTF-8 text. Save it as UTF-8.", e);
        }
    }
}
