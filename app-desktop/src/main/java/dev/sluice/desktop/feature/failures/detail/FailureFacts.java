package dev.sluice.desktop.feature.failures.detail;

import dev.sluice.desktop.feature.failures.common.FailureLabels;
import dev.sluice.desktop.feature.failures.query.ActionScope;
import dev.sluice.desktop.feature.failures.query.FilterField;
import dev.sluice.desktop.ui.Navigator;
import dev.sluice.desktop.ui.Place;
import dev.sluice.desktop.ui.control.Buttons;
import dev.sluice.desktop.ui.control.Formats;
import dev.sluice.desktop.ui.control.Labels;
import dev.sluice.desktop.ui.control.Layouts;
import dev.sluice.desktop.ui.control.PropertyGrid;
import dev.sluice.domain.api.FailureApi.Detail;
import dev.sluice.domain.api.FailureApi.Failure;
import dev.sluice.domain.api.FailureApi.LogSummary;
import dev.sluice.domain.engine.Arrival;
import dev.sluice.domain.failure.FailureLog;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.Collectors;
import javafx.scene.Node;
import javafx.scene.control.Hyperlink;
import javafx.scene.control.Label;
import javafx.scene.layout.ColumnConstraints;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.HBox;

/** Where a failure came from and where its log is stored. Links filter the table by its file, run or step. */
final class FailureFacts extends GridPane {
    private final FailureDetailViewModel model;
    private final Navigator navigator;
    private final PropertyGrid left = new PropertyGrid();
    private final PropertyGrid right = new PropertyGrid();

    FailureFacts(FailureDetailViewModel model, Navigator navigator) {
        this.model = model;
        this.navigator = navigator;
        getStyleClass().add("failure-facts");
        var half = new ColumnConstraints();
        half.setPercentWidth(50);
        getColumnConstraints().addAll(List.of(half, half));
        addRow(0, left, right);
    }

    /** For example: march.csv line 1042 · step schema · version 3 */
    static String location(Detail detail) {
        FailureLog.Context context = detail.log().context();
        FailureLog.Source source = context == null ? null : context.source();
        String from =
                source == null ? FailureLabels.source(detail.failure()) : source.shortName() + " line " + source.line();
        return from + " · step " + step(detail) + (context == null ? "" : " · version " + context.pipelineVersion());
    }

    void show(Detail detail) {
        FailureLog log = detail.log();
        FailureLog.Context context = log.context();
        Failure failure = detail.failure();
        left.clear();
        left.put("Error", log.error().message());
        left.put("What to do", ErrorExplanation.of(log.error()).advice());
        left.put("Type", log.error().type());
        left.put("Failed", Formats.fullTime(log.timestamp()));
        left.put("Step", withFilterLink(FilterField.STEP, step(detail), step(detail)));
        if (context != null) {
            left.put(
                    "Field",
                    context.field() == null
                            ? null
                            : String.join(", ", log.wrongFields().keySet()));
            left.put("Pipeline version", String.valueOf(context.pipelineVersion()));
            left.put("Route", String.join(" › ", context.route()));
            left.put("Delivered to", targets(context.deliveries()));
        }
        left.put("Note", failure.note());
        right.clear();
        showSource(failure);
        right.putCopyable("Message id", log.messageId());
        right.putCopyable("Failure id", failure.id());
        right.putCopyable("Log", detail.bucket() + "/" + detail.objectKey());
        right.putCopyable("Workflow", context == null ? null : context.workflowId());
    }

    private void showSource(Failure failure) {
        String file = failure.file();
        String name = Objects.toString(failure.name(), "");
        if (file != null) {
            right.put("File", withFilterLink(FilterField.FILE, file, name));
            right.put("Entry", failure.entry());
            right.put("Line", Objects.toString(failure.line(), ""));
        }
        String runId = failure.runId();
        if (file != null && runId != null) {
            HBox run = Layouts.row(link("Only this run", () -> model.filterBy(FilterField.RUN, runId, name)));
            model.scope()
                    .map(ActionScope::pipeline)
                    .ifPresent(pipeline -> run.getChildren()
                            .add(link("Open its receipt", () -> navigator.go(Place.receipt(pipeline, runId)))));
            right.put("Run", run);
        }
    }

    private Node withFilterLink(FilterField field, String id, String label) {
        Label name = Labels.withTooltip(Labels.of(label), id);
        String verb = "Only this " + field.label().toLowerCase(Locale.ROOT);
        return Layouts.row(name, link(verb, () -> model.filterBy(field, id, label)));
    }

    private static Hyperlink link(String text, Runnable action) {
        Hyperlink link = Buttons.link(text, action);
        link.setMinWidth(USE_PREF_SIZE);

        return link;
    }

    private static String targets(List<Arrival> deliveries) {
        return deliveries.stream().map(Arrival::target).distinct().collect(Collectors.joining(", "));
    }

    /** The step of the log that is shown, which may be an earlier one than the failure's own. */
    private static String step(Detail detail) {
        return detail.history().stream()
                .filter(log -> log.objectKey().equals(detail.objectKey()))
                .map(LogSummary::step)
                .findFirst()
                .orElse(detail.failure().step());
    }
}
