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

    private Documents() {}

    /** Throws a {@link CommandException} that names the file and the place. */
    public static JsonNode read(Path file) throws IOException {
        try {
            return Json.parseDocument(text(file));
        } catch (MalformedJsonException e) {
            throw new CommandException(file + " is not valid JSON or YAML at " + e.getMessage(), e);
        }
    }

    /** Throws a {@link CommandException} unless the file is UTF-8 text of a size that fits in memory. */
    public static String text(Path file) throws IOException {
        if (Files.isDirectory(file)) {
            throw new CommandException(file + " is a folder. Name a JSON or YAML file.");
        }
        if (Files.size(file) > LARGEST_BYTES) {
            throw new CommandException(file + " is over 16 MiB. Check that it is the file that you meant.");
        }
        try {
            return Files.readString(file);
        } catch (CharacterCodingException e) {
            throw new CommandException(file + " is not UTF-8 text. Save it as UTF-8.", e);
        }
    }
}
