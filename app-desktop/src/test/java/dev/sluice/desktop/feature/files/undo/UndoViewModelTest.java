package dev.sluice.desktop.feature.files.undo;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.fail;

import dev.sluice.desktop.testkit.ViewModelFixture;
import dev.sluice.domain.api.UndoApi;
import dev.sluice.domain.api.UndoApi.Action;
import dev.sluice.domain.api.UndoApi.Row;
import dev.sluice.domain.api.UndoApi.Undo;
import dev.sluice.domain.api.error.ApiException;
import dev.sluice.domain.json.Json;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class UndoViewModelTest {
    private final ViewModelFixture fixture = new ViewModelFixture();

    @AfterEach
    void close() {
        fixture.close();
    }

    @Test
    void anUndoStartsOnlyAfterItsPreviewAndARefusalIsShown() {
        fixture.answer(UndoApi.PREVIEW, _ -> undo(50, 0, 0));
        fixture.answer(UndoApi.START, _ -> {
            throw ApiException.conflict("The run is running.");
        });
        var model = new UndoViewModel(fixture.workspace(), "r");
        assertThat(model.canStart()).isFalse();

        fixture.runUntil(model::canStart);
        model.start(() -> fail("It was refused"));

        fixture.runUntil(() -> model.submission.message.get() != null);
        assertThat(model.submission.message.get().text()).isEqualTo("The run is running.");
    }

    @Test
    void aRunOfWhichNothingCanBeTakenBackCannotBeUndone() {
        fixture.answer(UndoApi.PREVIEW, _ -> undo(0, 0, 9));
        var model = new UndoViewModel(fixture.workspace(), "r");
        fixture.runUntil(() -> model.preview.value().isPresent());

        assertThat(model.canStart()).isFalse();
    }

    @Test
    void keptRowsAreListedPageByPageToTheLast() {
        fixture.answer(
                UndoApi.KEPT,
                from -> new UndoApi.KeptRows(IntStream.range(from.from(), Math.min(1500, from.from() + 1000))
                        .mapToObj(
                                n -> new Row(Action.CHANGED_SINCE, Json.object().put("n", n), null, null))
                        .toList()));
        var model = new KeptRowsViewModel(fixture.workspace(), undo(0, 1500, 0));
        fixture.runUntil(model::hasMore);
        assertThat(model.summary()).isEqualTo("1,000 of 1,500 rows in prices");

        model.showMore();
        fixture.runUntil(() -> !model.hasMore());
        assertThat(model.rows.value().orElseThrow())
                .map(row -> row.now().path("n").asInt())
                .isSorted()
                .hasSize(1500);
    }

    @Test
    void cellsThatChangeComeFirstAndAChangeOfTypeIsNoChange() {
        var row = new Row(
                Action.RESTORED,
                Json.object()
                        .put("_id", "x")
                        .put("sku", "A")
                        .put("size", 7)
                        .put("price", 9)
                        .put("added", "yes"),
                Json.object().put("sku", "A").put("size", "7").put("price", 8),
                null);

        assertThat(UndoRows.of(List.of(row)).fields()).containsExactly("sku", "price", "added", "size");
        assertThat(UndoRows.cell(row, "price")).isEqualTo(new UndoRows.Cell("9", "8"));
        assertThat(UndoRows.cell(row, "added")).isEqualTo(new UndoRows.Cell("yes", ""));
        assertThat(UndoRows.cell(row, "size").restored()).isNull();
    }

    private static Undo undo(long removed, long kept, long notUndone) {
        var target = new UndoApi.TargetUndo("db", "prices", removed, 0, kept, 0, notUndone, null, List.of());
        return new Undo(
                "r", UndoApi.Status.PREVIEW, removed, 0, kept, notUndone, 0, 0, null, List.of(target), null, null);
    }
}
