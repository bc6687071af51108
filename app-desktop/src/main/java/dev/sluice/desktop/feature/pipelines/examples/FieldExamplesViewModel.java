package dev.sluice.desktop.feature.pipelines.examples;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.sluice.desktop.feature.pipelines.draft.Draft;
import dev.sluice.desktop.feature.pipelines.graph.GraphElement;
import dev.sluice.desktop.feature.pipelines.graph.InsertionPoint;
import dev.sluice.desktop.feature.pipelines.preview.DraftPreview;
import dev.sluice.desktop.feature.pipelines.preview.PreviewViewModel;
import dev.sluice.desktop.ui.ObservableState;
import dev.sluice.desktop.ui.Workspace;
import dev.sluice.desktop.ui.control.Formats;
import dev.sluice.desktop.ui.control.Message;
import dev.sluice.desktop.ui.control.Tone;
import dev.sluice.desktop.ui.examples.ExampleRow;
import dev.sluice.desktop.ui.examples.ExamplesViewModel;
import dev.sluice.desktop.ui.examples.GridCell;
import dev.sluice.desktop.ui.work.Loader;
import dev.sluice.desktop.ui.work.TaskError;
import dev.sluice.domain.json.Json;
import dev.sluice.domain.model.record.FieldKey;
import dev.sluice.domain.model.spec.InvalidSpecException;
import dev.sluice.domain.model.spec.Spec;
import dev.sluice.domain.repair.learn.task.Fields;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import javafx.util.Subscription;
import org.jspecify.annotations.Nullable;

/** Leads from a sample, through a field and examples of it, to steps in the draft. */
final class FieldExamplesViewModel extends ObservableState {

    enum Phase {
        NO_SAMPLE,
        LOADING,
        /** No row can be shown, for the reason that {@link #obstacle} gives. */
        BLOCKED,
        NO_FIELD,
        TYPING
    }

    private final Workspace workspace;
    private final Draft draft;
    private final PreviewViewModel previews;
    private final @Nullable InsertionPoint point;
    private final Loader<List<ExampleRow>> loader;
    private final Loader<List<ExampleRow>> checker;
    private final Subscription following;
    private @Nullable StepsAtPlace place;
    private @Nullable FieldKey field;
    private @Nullable ExamplesViewModel examples;
    private @Nullable ArrayNode checkedSteps;
    private String fieldError = "";

    /** {@code point} is null for the end of {@code prepare}. */
    FieldExamplesViewModel(
            Workspace workspace, Draft draft, PreviewViewModel previews, @Nullable InsertionPoint point) {
        this.workspace = workspace;
        this.draft = draft;
        this.previews = previews;
        this.point = point;
        loader = workspace.<List<ExampleRow>>loader().onValue(this::showRows).onError(_ -> changed());
        checker =
                workspace.<List<ExampleRow>>loader().onValue(this::showChecked).onError(_ -> changed());
        following = Subscription.combine(
                previews.preview.subscribe(_ -> load()),
                previews.sample.subscribe(_ -> changed()),
                previews.loader.error().subscribe(_ -> changed()));
    }

    Phase phase() {
        if (previews.sample.get() == null) {
            return Phase.NO_SAMPLE;
        }
        if (!obstacle().isEmpty()) {
            return Phase.BLOCKED;
        }
        return loader.value().isEmpty() ? Phase.LOADING : examples == null ? Phase.NO_FIELD : Phase.TYPING;
    }

    String obstacle() {
        TaskError unread = previews.loader.error().get();
        TaskError error = unread == null ? loader.error().get() : unread;
        if (error != null) {
            return error.message();
        }
        return loader.value().filter(List::isEmpty).isPresent()
                ? "No record of the sample gets this far. Try another sample, or see under the canvas where they stop."
                : "";
    }

    /** The fields that the records have at this place. */
    List<String> fields() {
        return Fields.of(rows().stream().map(ExampleRow::record).toList()).stream()
                .map(FieldKey::toString)
                .toList();
    }

    String fieldError() {
        return fieldError;
    }

    Optional<ExamplesViewModel> examples() {
        return Optional.ofNullable(examples);
    }

    /** Starts the examples of a new or an existing field. It asks before it drops those of another. */
    void choose(String name) {
        try {
            FieldKey key = Spec.read(TextNode.valueOf(name.strip()), "The field", FieldKey::parse);
            fieldError = "";
            if (!key.equals(field)) {
                confirmLoss("Start again with " + key + "?", "Start again", () -> start(key));
            }
        } catch (InvalidSpecException flawed) {
            fieldError = name.isBlank()
                    ? "Type a new name, or choose a field."
                    : flawed.flaws().getFirst().message();
        }
        changed();
    }

    ArrayNode steps() {
        return examples == null ? Json.array() : examples.steps();
    }

    /** Only steps that have been tried in the pipeline can be added. */
    boolean canAdd() {
        return phase() == Phase.TYPING
                && examples != null
                && !examples.isLearning()
                && !steps().isEmpty()
                && checker.value().isPresent();
    }

    /** What the steps do to the sample, as far as a person should know before adding them. */
    Message verdict() {
        TaskError error = checker.error().get();
        if (error != null) {
            return Message.error(error.message());
        }
        if (examples == null || !canAdd()) {
            return new Message(Tone.NEUTRAL, "");
        }
        long wrong = checker.value().orElseThrow().stream()
                .filter(row -> !row.problems().isEmpty())
                .count();
        String of = " of " + Formats.count(rows().size(), "row");
        if (wrong > 0) {
            return new Message(Tone.WARNING, Formats.count(wrong) + of + " would fail or differ. They are marked.");
        }
        return examples.emptiesValues()
                ? new Message(Tone.WARNING, "The steps empty " + field + " in some" + of + ".")
                : new Message(
                        Tone.INFO, "Tried on " + Formats.count(rows().size(), "row") + ". None fails in these steps.");
    }

    /** Makes one edit of the draft, and returns the last card that it added steps to. */
    GraphElement add() {
        List<GraphElement> cards = new ArrayList<>();
        draft.edit("add the steps for " + field, json -> cards.addAll(StepsAtPlace.add(json, point, steps())));
        return cards.getLast();
    }

    void cancel(Runnable close) {
        confirmLoss("Discard the examples?", "Discard", close);
    }

    void close() {
        following.unsubscribe();
        loader.release();
        checker.release();
        examples().ifPresent(ExamplesViewModel::close);
    }

    private void confirmLoss(String title, String verb, Runnable proceed) {
        boolean typed = examples != null && examples.hasCorrections();
        workspace
                .dialogs()
                .confirmLossIf(typed, title, "What you typed for " + field + " is not in the draft.", verb, proceed);
    }

    private List<ExampleRow> rows() {
        return loader.value().orElse(List.of());
    }

    private void load() {
        DraftPreview preview = previews.preview.get();
        ObjectNode definition = draft.now().definition();
        if (preview == null || definition == null) {
            loader.clear();
        } else {
            var next = new StepsAtPlace(definition, draft.connectors(), preview, point);
            place = next;
            loader.update(() -> {
                try {
                    return next.rows();
                } catch (InvalidSpecException flawed) {
                    throw new IOException(
                            "Mend the draft first. " + flawed.flaws().getFirst().message(), flawed);
                }
            });
        }
        changed();
    }

    private void showRows(List<ExampleRow> rows) {
        examples().ifPresent(shown -> shown.setRows(rows));
        changed();
    }

    private void start(FieldKey key) {
        examples().ifPresent(ExamplesViewModel::close);
        var next = ExamplesViewModel.forNewField(workspace.background(), key);
        field = key;
        examples = next;
        checkedSteps = null;
        next.setRows(rows());
        next.onChange(() -> {
            checkNewSteps(next, key);
            changed();
        });
    }

    @SuppressWarnings(
            "ReferenceEquality") // Each round of learning gives a new array, also when the steps are the same.
    private void checkNewSteps(ExamplesViewModel shown, FieldKey key) {
        ArrayNode steps = shown.steps();
        StepsAtPlace at = place;
        if (steps == checkedSteps || at == null) {
            return;
        }
        checkedSteps = steps;
        checker.clear();
        shown.setChecked(rows());
        if (!steps.isEmpty()) {
            Map<String, String> values = shown.order().stream()
                    .collect(Collectors.toMap(
                            id -> id,
                            id -> shown.cell(new GridCell.Position(id, key)).value()));
            checker.load(() -> at.check(steps, key, values));
        }
    }

    private void showChecked(List<ExampleRow> rows) {
        examples().ifPresent(shown -> shown.setChecked(rows));
    }
}
