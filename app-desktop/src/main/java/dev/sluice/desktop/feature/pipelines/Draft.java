package dev.sluice.desktop.feature.pipelines;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.domain.api.CatalogApi.PipelineDetail;
import dev.sluice.domain.json.Json;
import dev.sluice.domain.json.MalformedJsonException;
import java.util.List;
import javafx.beans.binding.BooleanBinding;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.beans.value.ObservableValue;
import org.jspecify.annotations.Nullable;

/**
 * The edit in progress, and the saved version that it started from. Every editor of a pipeline works on this one
 * draft. It knows no window and no runtime.
 */
final class Draft {
    private static final List<String> SWITCHES = List.of("active", "paused");

    private final StringProperty text = new SimpleStringProperty("");
    private final StringProperty savedText = new SimpleStringProperty("");
    private final ObjectProperty<@Nullable PipelineDetail> base = new SimpleObjectProperty<>();
    private final ObjectProperty<@Nullable PipelineDetail> newer = new SimpleObjectProperty<>();
    private final BooleanBinding changed = text.isNotEqualTo(savedText);

    StringProperty text() {
        return text;
    }

    /** The version that the edit started from; null while no pipeline is open. */
    ObservableValue<@Nullable PipelineDetail> base() {
        return base;
    }

    /** A version that was saved elsewhere during the edit; null if there is none. */
    ObservableValue<@Nullable PipelineDetail> newer() {
        return newer;
    }

    BooleanBinding changed() {
        return changed;
    }

    void close() {
        text.set("");
        savedText.set("");
        newer.set(null);
        base.set(null);
    }

    /** Takes in what the runtime holds now. An edit is never replaced by it. */
    void meet(PipelineDetail saved) {
        PipelineDetail from = base.get();
        if (from != null && saved.summary().version() < from.summary().version()) {
            return;
        }
        if (from == null || !changed.get()) {
            restart(saved);
        } else if (saved.summary().version() == from.summary().version()) {
            base.set(saved);
        } else if (withoutSwitches(from.definition()).equals(withoutSwitches(saved.definition()))
                && carrySwitches(from.definition(), saved.definition())) {
            keepOver(saved);
        } else {
            newer.set(saved);
        }
    }

    /** {@code sent} has become {@code saved}. What was typed since then is the next edit. */
    void savedAs(String sent, PipelineDetail saved) {
        if (sent.equals(text.get())) {
            restart(saved);
        } else {
            keepOver(saved);
        }
    }

    /** Drops the edit, for the newest version known. */
    void discard() {
        PipelineDetail newest = newer.get() == null ? base.get() : newer.get();
        if (newest != null) {
            restart(newest);
        }
    }

    /** Keeps the edit as if it had started from this version, which saving it then replaces. */
    void keepOver(PipelineDetail saved) {
        savedText.set(Json.pretty(saved.definition()));
        newer.set(null);
        base.set(saved);
    }

    private void restart(PipelineDetail saved) {
        text.set(Json.pretty(saved.definition()));
        keepOver(saved);
    }

    /** Pausing a pipeline in the middle of an edit is no conflict, and saving the edit must not undo it. */
    private boolean carrySwitches(JsonNode before, JsonNode after) {
        try {
            if (!(Json.parseDocument(text.get()) instanceof ObjectNode edit)) {
                return false;
            }
            for (String name : SWITCHES) {
                if (!before.path(name).equals(after.path(name))) {
                    if (after.has(name)) {
                        edit.set(name, after.get(name));
                    } else {
                        edit.remove(name);
                    }
                }
            }
            text.set(Json.pretty(edit));
            return true;
        } catch (MalformedJsonException e) {
            return false;
        }
    }

    private static JsonNode withoutSwitches(JsonNode definition) {
        return ((ObjectNode) definition).deepCopy().remove(SWITCHES);
    }
}
