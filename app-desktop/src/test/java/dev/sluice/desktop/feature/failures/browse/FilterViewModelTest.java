package dev.sluice.desktop.feature.failures.browse;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.desktop.feature.failures.query.FailureFilter;
import dev.sluice.desktop.feature.failures.query.FailureQuery;
import dev.sluice.desktop.feature.failures.query.FilterField;
import dev.sluice.desktop.feature.failures.query.QueryViewModel;
import dev.sluice.desktop.feature.failures.query.TimeFilter;
import dev.sluice.desktop.testkit.ViewModelFixture;
import java.time.LocalDate;
import org.junit.jupiter.api.Test;

class FilterViewModelTest {
    @Test
    void applyingKeepsTheSearchRemovesAFieldSetToAnyAndOrdersTheDays() {
        try (var fixture = new ViewModelFixture()) {
            var queries = new QueryViewModel();
            FailureFilter before = FailureFilter.OPEN.withSearch("needle");
            queries.open(new FailureQuery(
                    "acme/markets/prices", null, before.with(FilterField.RUN, new FilterField.FilterValue("r1", ""))));
            var model = new FilterViewModel(
                    fixture.workspace(), queries, new CausesViewModel(fixture.workspace(), new QueryViewModel()));
            assertThat(model.run.options())
                    .extracting(FilterField.FilterValue::label)
                    .containsExactly("Any", "The run in view");

            model.run.chosen().set(model.run.options().getFirst());
            model.firstDay.set(LocalDate.of(2026, 3, 9));
            model.lastDay.set(LocalDate.of(2026, 3, 2));
            model.apply();

            assertThat(queries.filter())
                    .isEqualTo(before.with(new TimeFilter.Days(LocalDate.of(2026, 3, 2), LocalDate.of(2026, 3, 9))));
        }
    }
}
