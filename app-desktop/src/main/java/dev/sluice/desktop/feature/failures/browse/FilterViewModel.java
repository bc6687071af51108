package dev.sluice.desktop.feature.failures.browse;

import dev.sluice.desktop.feature.failures.common.FailureLabels;
import dev.sluice.desktop.feature.failures.query.FilterField;
import dev.sluice.desktop.feature.failures.query.FilterField.FilterValue;
import dev.sluice.desktop.feature.failures.query.QueryViewModel;
import dev.sluice.desktop.feature.failures.query.TimeFilter;
import dev.sluice.desktop.ui.Workspace;
import dev.sluice.desktop.ui.control.Formats;
import dev.sluice.desktop.ui.control.Message;
import dev.sluice.desktop.ui.control.Tone;
import dev.sluice.desktop.ui.work.Loader;
import dev.sluice.domain.api.RunApi;
import java.time.LocalDate;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;
import javafx.collections.FXCollections;
import javafx.collections.ObservableList;
import org.jspecify.annotations.Nullable;

/** The filters that are chosen from a list or a calendar: step, file, run and days. */
public final class FilterViewModel {
    private static final FilterValue ANY = new FilterValue("", "Any");
    private static final int RECENT_RUNS = 200;

    record FieldChoice(FilterField field, ObservableList<FilterValue> options, ObjectProperty<FilterValue> chosen) {
        void add(String id, String label) {
            if (options.stream().noneMatch(known -> known.id().equals(id))) {
                options.add(new FilterValue(id, label));
            }
        }
    }

    final FieldChoice step;
    final FieldChoice file;
    final FieldChoice run;
    final ObjectProperty<@Nullable LocalDate> firstDay = new SimpleObjectProperty<>();
    final ObjectProperty<@Nullable LocalDate> lastDay = new SimpleObjectProperty<>();
    final Loader<RunApi.Receipts> runs;
    private final QueryViewModel queries;

    public FilterViewModel(Workspace workspace, QueryViewModel queries, CausesViewModel causes) {
        this.queries = queries;
        step = choice(FilterField.STEP);
        file = choice(FilterField.FILE);
        run = choice(FilterField.RUN);
        if (queries.filter().period() instanceof TimeFilter.Days days) {
            firstDay.set(days.first());
            lastDay.set(days.last());
        }
        causes.all().forEach(cause -> step.add(cause.step(), cause.step()));
        runs = workspace.loader();
        runs.onValue(page ->
                page.runs().stream().filter(receipt -> receipt.failed() > 0).forEach(this::addOptions));
        queries.pipeline()
                .map(pipeline -> new RunApi.Query(pipeline, null, null, null, null, null, RECENT_RUNS))
                .ifPresent(recent -> runs.load(workspace.request(RunApi.LIST, recent)));
    }

    ObservableValue<@Nullable Message> message() {
        return runs.error()
                .map(error -> Objects.requireNonNull(error).message())
                .map(why -> new Message(Tone.WARNING, "Could not list the files and runs. " + why));
    }

    void apply() {
        List<LocalDate> days = Stream.of(firstDay.get(), lastDay.get())
                .filter(Objects::nonNull)
                .sorted()
                .toList();
        queries.change(filter -> {
            for (FieldChoice choice : List.of(step, file, run)) {
                FilterValue value = choice.chosen().get();
                filter = filter.with(choice.field(), value.equals(ANY) ? null : value);
            }
            return days.isEmpty() ? filter : filter.with(new TimeFilter.Days(days.getFirst(), days.getLast()));
        });
    }

    private FieldChoice choice(FilterField field) {
        FilterValue current = queries.filter()
                .field(field)
                .map(value -> value.label().isEmpty() ? new FilterValue(value.id(), "The run in view") : value)
                .orElse(ANY);
        var choice =
                new FieldChoice(field, FXCollections.observableArrayList(ANY), new SimpleObjectProperty<>(current));
        choice.add(current.id(), current.label());
        return choice;
    }

    private void addOptions(RunApi.Receipt receipt) {
        run.add(receipt.runId(), receipt.name() + ", " + Formats.time(receipt.createdAt()));
        Stream<String> failedFiles = receipt.files().isEmpty()
                ? Stream.of(receipt.file())
                : receipt.files().stream().filter(line -> line.failed() > 0).map(RunApi.Line::file);
        failedFiles.forEach(key -> file.add(key, FailureLabels.fileName(key)));
    }
}
