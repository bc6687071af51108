package dev.sluice.desktop.feature.pipelines.draft;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.domain.api.CatalogApi.PipelineDetail;
import dev.sluice.domain.json.Json;
import dev.sluice.domain.model.name.PipelineRef;
import dev.sluice.domain.target.ConnectorType;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;
import org.jspecify.annotations.Nullable;

/**
 * The edit in progress, and the published version that it started from. The canvas, the forms and the JSON tab all work
 * on this one draft, and share its history. It knows no window and no runtime.
 */
public final class Draft {

    /** The settings that are changed outside the editor's tabs. A change to them during an edit is not a conflict. */
    private static final List<String> SWITCHES = List.of("active", "paused", "pipelineName");

    private final ObjectProperty<Revision> revision = new SimpleObjectProperty<>(Revision.of(""));
    private final ObjectProperty<@Nullable PipelineDetail> base = new SimpleObjectProperty<>();
    private final ObjectProperty<@Nullable PipelineDetail> newer = new SimpleObjectProperty<>();

    private final UndoHistory history = new UndoHistory();

    public ObservableValue<Revision> revision() {
        return revision;
    }

    public Revision now() {
        return revision.get();
    }

    /** The version that the edit started from; null while no pipeline is open. */
    public ObservableValue<@Nullable PipelineDetail> base() {
        return base;
    }

    /** A version that was published elsewhere during the edit; null if there is none. */
    public ObservableValue<@Nullable PipelineDetail> newer() {
        return newer;
    }

    /** The newest version known. */
    public Optional<PipelineDetail> live() {
        return Optional.ofNullable(newer.get() == null ? base.get() : newer.get());
    }

    public Optional<PipelineRef> pipeline() {
        return live().map(live -> live.summary().pipeline());
    }

    /** The connectors of the pipeline's project, by name. */
    public Map<String, ConnectorType> connectors() {
        return ConnectorType.withBuiltIn(live().map(PipelineDetail::connectors).orElse(Map.of()));
    }

    /** Whether it differs from its base by more than white space. */
    public boolean isChanged() {
        PipelineDetail from = base.get();
        return from != null && !JsonMerge.same(from.definition(), now().at(""));
    }

    /** {@code what} completes "Undo: …". Does nothing while the text is not JSON. */
    public void edit(String what, Consumer<ObjectNode> change) {
        edit(what, null, change);
    }

    /** Edits that follow one another in the same {@code field} are undone together. */
    public void edit(String what, @Nullable String field, Consumer<ObjectNode> change) {
        ObjectNode before = now().definition();
        if (before != null) {
            ObjectNode after = before.deepCopy();
            change.accept(after);
            if (!JsonMerge.same(before, after)) {
                write(what, field, Json.pretty(after));
            }
        }
    }

    public void write(String what, @Nullable String field, String text) {
        if (!text.equals(now().text())) {
            history.record(what, field, now().text());
            show(text);
        }
    }

    public void undo() {
        show(history.undo(now().text()));
    }

    public void redo() {
        show(history.redo(now().text()));
    }

    public Optional<String> undoable() {
        return history.undoable();
    }

    public Optional<String> redoable() {
        return history.redoable();
    }

    public void close() {
        base.set(null);
        newer.set(null);
        history.clear();
        show("");
    }

    /** Continues a stored edit that started from this version. */
    public void resume(PipelineDetail from, String text) {
        close();
        show(text);
        rebaseOn(from);
    }

    /** Updates the draft for the runtime's present version. An edit is never overwritten. */
    public void syncWith(PipelineDetail saved) {
        PipelineDetail from = base.get();
        int advance =
                from == null ? 1 : saved.summary().version() - from.summary().version();
        if (advance < 0) {
            return;
        }
        if (advance == 0) {
            base.set(saved);
        } else if (JsonMerge.same(now().at(""), saved.definition())) {
            rebaseOn(saved);
        } else if (from != null && isOnlySwitched(from, saved) && merged(saved).isPresent()) {
            UnaryOperator<String> carry = text -> merge(from, text, saved).orElse(text);
            history.rewrite(carry);
            show(carry.apply(now().text()));
            rebaseOn(saved);
        } else if (from == null || !isChanged()) {
            resume(saved, Json.pretty(saved.definition()));
        } else {
            newer.set(saved);
        }
    }

    /** Goes back to the newest version known. It can be undone. */
    public void discard() {
        live().ifPresent(saved -> {
            write("discard the draft", null, Json.pretty(saved.definition()));
            rebaseOn(saved);
        });
    }

    /** The text {@code sent} became this version. If it had a new salt, the draft takes the placeholder and forgets the salt. */
    public void published(Revision sent, PipelineDetail saved) {
        rebaseOn(saved);
        if (now().text().equals(sent.text()) && isChanged()) {
            resume(saved, Json.pretty(saved.definition()));
        }
    }

    /** Makes this version the base of the edit, so that publishing the edit replaces it. */
    public void rebaseOn(PipelineDetail saved) {
        history.endTyping();
        newer.set(null);
        base.set(saved);
    }

    /** The text that holds both this edit and that version's, unless they clash. */
    public Optional<String> merged(PipelineDetail other) {
        return Optional.ofNullable(base.get()).flatMap(from -> merge(from, now().text(), other));
    }

    private void show(String text) {
        revision.set(Revision.of(text));
    }

    private static Optional<String> merge(PipelineDetail from, String text, PipelineDetail other) {
        return Optional.ofNullable(Revision.read(text))
                .flatMap(mine -> JsonMerge.of(from.definition(), mine, other.definition()))
                .map(Json::pretty);
    }

    private static boolean isOnlySwitched(PipelineDetail before, PipelineDetail after) {
        return JsonMerge.same(
                ((ObjectNode) before.definition()).deepCopy().remove(SWITCHES),
                ((ObjectNode) after.definition()).deepCopy().remove(SWITCHES));
    }
}
