package dev.sluice.runtime.platform.settings;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.domain.json.Json;
import dev.sluice.domain.json.MalformedJsonException;
import dev.sluice.runtime.platform.SetupException;
import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;

/** Reads application.yaml into values under dotted names, such as {@code server.port}. */
final class SettingsFile {
    private SettingsFile() {}

    /** A value as it was written, and where. */
    record Entry(JsonNode value, Path file) {}

    static Map<String, Entry> read(Path file) {
        Map<String, Entry> entries = new LinkedHashMap<>();
        try {
            String text = Files.readString(file);
            if (!text.lines().allMatch(line -> line.matches("\uFEFF?\\s*(---)?\\s*(#.*)?"))) {
                // The marker makes "{server: {port: 1}}" read as YAML, of which JSON is a part.
                JsonNode document = Json.parseDocument(text.stripLeading().startsWith("{") ? "--- " + text : text);
                if (!document.isObject()) {
                    throw new SetupException(file + " must hold settings by name, such as: server: {port: 5000}");
                }
                collect("", document, file, entries);
            }
            return entries;
        } catch (NoSuchFileException e) {
            return entries;
        } catch (MalformedJsonException e) {
            throw new SetupException(file + " is not valid YAML at " + e.getMessage(), e);
        } catch (CharacterCodingException e) {
            throw new SetupException(file + " is not UTF-8 text. Save it as UTF-8.", e);
        } catch (IOException e) {
            throw new SetupException(file + " cannot be read. Check that it is a file, and its permissions.", e);
        }
    }

    private static void collect(String prefix, JsonNode section, Path file, Map<String, Entry> entries) {
        section.properties().forEach(property -> {
            String name = prefix + property.getKey();
            if (property.getValue().isObject() && !property.getValue().isEmpty()) {
                collect(name + ".", property.getValue(), file, entries);
            } else {
                entries.put(name, new Entry(property.getValue(), file));
            }
        });
    }
}
