package dev.sluice.desktop.feature.pipelines.create;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.desktop.ui.Workspace;
import dev.sluice.domain.json.Json;
import dev.sluice.domain.json.MalformedJsonException;
import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Consumer;

/** Asks for a JSON or YAML file and reads it, off the UI thread. */
final class DocumentChooser {

    private static final long LARGEST_BYTES = 48L << 20;

    /** Interprets the document. The message of its exception is shown to the user. */
    interface Parser<T> {
        T parse(String file, JsonNode document) throws IOException;
    }

    private DocumentChooser() {}

    static <T> void choose(Workspace workspace, String title, Parser<T> parser, Consumer<T> onRead) {
        workspace.choosers().openFile(title).ifPresent(path -> {
            String file = String.valueOf(path.getFileName());
            workspace.perform(() -> parser.parse(file, read(path, file)), "Nothing was imported", onRead);
        });
    }

    static JsonNode read(Path path, String file) throws IOException {
        if (Files.size(path) > LARGEST_BYTES) {
            throw new IOException(file + " is over 48 MiB. Check that it is the file that you meant.");
        }
        try {
            return Json.parseDocument(Files.readString(path));
        } catch (CharacterCodingException e) {
            throw new IOException(file + " is not UTF-8 text. Save it as UTF-8.", e);
        } catch (MalformedJsonException e) {
            throw new IOException(file + " is not valid JSON or YAML at " + e.getMessage(), e);
        }
    }
}
