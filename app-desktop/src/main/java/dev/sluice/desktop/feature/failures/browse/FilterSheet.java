package dev.sluice.desktop.feature.failures.browse;

import dev.sluice.desktop.feature.failures.common.FailureLabels;
import dev.sluice.desktop.feature.failures.query.FailureFilter;
import dev.sluice.desktop.feature.failures.query.FailureQuery;
import dev.sluice.desktop.feature.failures.query.FilterField;
import dev.sluice.desktop.feature.failures.query.QueryViewModel;
import dev.sluice.desktop.feature.failures.query.TimeFilter;
import dev.sluice.desktop.ui.Workspace;
import dev.sluice.desktop.ui.control.Buttons;
import dev.sluice.desktop.ui.control.Callout;
import dev.sluice.desktop.ui.control.ComboBoxes;
import dev.sluice.desktop.ui.control.Formats;
import dev.sluice.desktop.ui.control.Layouts;
import dev.sluice.desktop.ui.control.Sheet;
import dev.sluice.desktop.ui.control.Tone;
import dev.sluice.desktop.ui.work.Loader;
import dev.sluice.domain.api.FailureApi.Cause;
import dev.sluice.domain.api.RunApi;
import dev.sluice.domain.model.name.PipelineRef;
import java.time.LocalDate;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import javafx.scene.Node;
import javafx.scene.control.ComboBox;
import javafx.scene.control.DatePicker;
import javafx.scene.layout.VBox;

/** The filters that need a list to choose from: step, file, run and days. */
final class FilterSheet {
    private static final FilterField.FilterValue ANY = new FilterField.FilterValue("", "Any");
    private static final int RECENT_RUNS = 200;

    private final Workspace workspace;
    private final QueryViewModel queries;
    private final FailureQuery query;
    private final Map<FilterField, ComboBox<FilterField.FilterValue>> boxes = new EnumMap<>(FilterField.class);
    private final DatePicker first = new DatePicker();
    private final DatePicker last = new DatePicker();
    private final Callout trouble = new Callout();
    private final Sheet sheet;

    FilterSheet(Workspace workspace, QueryViewModel queries, FailureQuery query, List<Cause> causes) {
        this.workspace = workspace;
        this.queries = queries;
        this.query = query;
        if (query.filter().period() instanceof TimeFilter.Days days) {
            first.setValue(days.first());
            last.setValue(days.last());
        }
        first.setAccessibleText("First day");
        last.setAccessibleText("Last day");
        for (DatePicker day : List.of(first, last)) {
            day.setEditable(false);
            day.getEditor().setOnMouseClicked(_ -> day.show());
            day.setMaxWidth(Double.MAX_VALUE);
            day.setPromptText("Choose a day");
        }
        var form = new VBox(
                12,
                choice(FilterField.STEP),
                choice(FilterField.FILE),
                choice(FilterField.RUN),
                Layouts.row(Layouts.field("From", first), Layouts.field("To", last)),
                trouble);
        offer(FilterField.STEP, causes.stream().map(cause -> new FilterField.FilterValue(cause.step(), cause.step())));
        sheet = new Sheet("Filter the failures", form, Buttons.primary("Apply", this::apply));
    }

    void open() {
        workspace.dialogs().open(sheet);
        PipelineRef pipeline = query.pipeline();
        if (pipeline != null) {
            Loader<RunApi.Receipts> runs = workspace.requests().loader();
            runs.onValue(this::offerRuns);
            runs.error().subscribe(why -> {
                if (why == null) {
                    trouble.hide();
                } else {
                    trouble.show(Tone.WARNING, "Could not list the files and runs. " + why.message());
                }
            });
            var recent = new RunApi.Query(pipeline, null, null, null, null, null, RECENT_RUNS);
            runs.load(() -> workspace.api().call(RunApi.LIST, recent));
            sheet.whenClosed(() -> workspace.requests().release(runs));
        }
    }

    private void offerRuns(RunApi.Receipts receipts) {
        List<RunApi.Receipt> failed =
                receipts.runs().stream().filter(run -> run.failed() > 0).toList();
        offer(
                FilterField.RUN,
                failed.stream()
                        .map(run -> new FilterField.FilterValue(
                                run.runId(),
                                FailureLabels.fileName(run.file()) + ", " + Formats.time(run.createdAt()))));
        offer(
                FilterField.FILE,
                failed.stream()
                        .flatMap(run -> run.files().isEmpty()
                                ? Stream.of(run.file())
                                : run.files().stream()
                                        .filter(line -> line.failed() > 0)
                                        .map(RunApi.Line::file))
                        .map(file -> new FilterField.FilterValue(file, FailureLabels.fileName(file))));
    }

    private void offer(FilterField facet, Stream<FilterField.FilterValue> picks) {
        List<FilterField.FilterValue> items =
                Objects.requireNonNull(boxes.get(facet)).getItems();
        picks.forEach(pick -> {
            if (items.stream().noneMatch(known -> known.id().equals(pick.id()))) {
                items.add(pick);
            }
        });
    }

    private Node choice(FilterField facet) {
        FilterField.FilterValue now = query.filter()
                .field(facet)
                .map(pick -> pick.label().isEmpty() ? new FilterField.FilterValue(pick.id(), "The run in view") : pick)
                .orElse(ANY);
        ComboBox<FilterField.FilterValue> box =
                ComboBoxes.of(Stream.of(ANY, now).distinct().toList(), FilterField.FilterValue::label);
        box.setValue(now);
        box.setMaxWidth(Double.MAX_VALUE);
        boxes.put(facet, box);
        return Layouts.field(facet.label(), box);
    }

    private void apply() {
        FailureFilter filter = query.filter();
        for (Map.Entry<FilterField, ComboBox<FilterField.FilterValue>> box : boxes.entrySet()) {
            FilterField.FilterValue pick = box.getValue().getValue();
            filter = filter.with(box.getKey(), pick.equals(ANY) ? null : pick);
        }
        List<LocalDate> days = Stream.of(first.getValue(), last.getValue())
                .filter(Objects::nonNull)
                .sorted()
                .toList();
        sheet.close();
        queries.open(query.with(
                days.isEmpty() ? filter : filter.with(new TimeFilter.Days(days.getFirst(), days.getLast()))));
    }
}
