package dev.sluice.desktop.feature.pipelines.draft;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.desktop.ui.ConsoleFiles;
import dev.sluice.domain.api.CatalogApi.PipelineDetail;
import dev.sluice.domain.json.Json;
import dev.sluice.domain.json.MalformedJsonException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Keeps each pipeline's unpublished edit in a file, so that neither closing the console nor a crash loses it. Any thread
 * may use it; only {@link #put} and {@link #remove} stay off the disk.
 */
public final class DraftStore {

    private static final int FORMAT = 1;
    private static final String ENDING = ".json";

    /** The names of these components are the stored format. */
    public record StoredDraft(int format, PipelineDetail base, String text) {}

    private final Path folder;
    private final Map<String, Optional<StoredDraft>> pending = new ConcurrentHashMap<>();

    /** {@code consoleFolder} is where the console keeps its own files. */
    public DraftStore(Path consoleFolder) {
        folder = consoleFolder.resolve("drafts");
    }

    public void put(PipelineDetail base, String text) {
        pending.put(base.summary().pipelineId(), Optional.of(new StoredDraft(FORMAT, base, text)));
    }

    public void remove(String pipelineId) {
        pending.put(pipelineId, Optional.empty());
    }

    /** Writes the newest state of each draft. What fails stays waiting. */
    public synchronized void flush() throws IOException {
        for (Map.Entry<String, Optional<StoredDraft>> change :
                Map.copyOf(pending).entrySet()) {
            Optional<StoredDraft> draft = change.getValue();
            if (draft.isPresent()) {
                ConsoleFiles.write(file(change.getKey()), Json.text(draft.get()));
            } else {
                Files.deleteIfExists(file(change.getKey()));
            }
            pending.remove(change.getKey(), draft);
        }
    }

    /** A file that cannot be understood is set aside, so that the pipeline still opens and the text is still there. */
    public synchronized Optional<StoredDraft> find(String pipelineId) throws IOException {
        Optional<StoredDraft> unwritten = pending.get(pipelineId);
        Path file = file(pipelineId);
        if (unwritten != null || !Files.isRegularFile(file)) {
            return Objects.requireNonNullElse(unwritten, Optional.empty());
        }
        try {
            JsonNode draft = Json.parse(Files.readAllBytes(file));
            if (draft.path("format").asInt() == FORMAT && draft.path("text").isTextual() && draft.has("base")) {
                return Optional.of(Json.MAPPER.convertValue(draft, StoredDraft.class));
            }
        } catch (MalformedJsonException | IllegalArgumentException e) {
            return setAside(file);
        }
        return setAside(file);
    }

    public boolean has(String pipelineId) {
        Optional<StoredDraft> unwritten = pending.get(pipelineId);
        return unwritten == null ? Files.exists(file(pipelineId)) : unwritten.isPresent();
    }

    private static Optional<StoredDraft> setAside(Path file) throws IOException {
        Files.move(file, file.resolveSibling(file.getFileName() + ".unreadable"), StandardCopyOption.REPLACE_EXISTING);
        return Optional.empty();
    }

    private Path file(String pipelineId) {
        return folder.resolve(pipelineId.replaceAll("[^\\w-]", "_") + ENDING);
    }
}
