package dev.sluice.desktop.feature.failures.browse;

import dev.sluice.desktop.feature.failures.query.FailureFilter;
import dev.sluice.desktop.feature.failures.query.QueryViewModel;
import dev.sluice.desktop.feature.failures.query.StatusFilter;
import dev.sluice.desktop.feature.failures.query.TimeFilter;
import dev.sluice.desktop.ui.control.Buttons;
import dev.sluice.desktop.ui.control.Formats;
import dev.sluice.desktop.ui.control.Menus;
import dev.sluice.desktop.ui.control.SearchField;
import dev.sluice.domain.api.FailureApi.Counts;
import javafx.beans.value.ObservableValue;
import javafx.geometry.Pos;
import javafx.scene.control.MenuButton;
import javafx.scene.control.MenuItem;
import javafx.scene.control.SeparatorMenuItem;
import javafx.scene.control.Tooltip;
import javafx.scene.layout.HBox;
import org.kordamp.ikonli.feather.Feather;

/** The search box and the filters in the screen's header. */
public final class FilterBar extends HBox {
    private final QueryViewModel queries;
    private final SearchField search = new SearchField();
    private final MenuButton status = new MenuButton();
    private final MenuButton period = new MenuButton();

    /** {@code moreFilters} opens the {@link FilterSheet}. */
    public FilterBar(QueryViewModel queries, ObservableValue<Counts> counts, Runnable moreFilters) {
        super(8);
        this.queries = queries;
        setAlignment(Pos.CENTER_RIGHT);

        search.setPromptText("Search failures");
        search.setTooltip(new Tooltip("A message id, text in the error or the record, or $.path = value"));
        search.setPrefWidth(230);
        search.setMinWidth(150);
        search.query().addListener((_, _, text) -> queries.change(filter -> filter.withSearch(text)));
        for (StatusFilter choice : StatusFilter.values()) {
            MenuItem item = Menus.item(choice.label(), () -> queries.change(filter -> filter.with(choice)));
            item.textProperty()
                    .bind(counts.map(now -> choice.label() + " (" + Formats.count(choice.countIn(now)) + ")"));
            status.getItems().add(item);
        }
        for (TimeFilter preset : TimeFilter.PRESETS) {
            period.getItems().add(Menus.item(preset.label(), () -> queries.change(filter -> filter.with(preset))));
        }
        period.getItems().addAll(new SeparatorMenuItem(), Menus.item("Between dates…", moreFilters));
        status.setAccessibleText("Filter by status");
        period.setAccessibleText("Filter by time");
        status.setMinWidth(USE_PREF_SIZE);
        period.setMinWidth(USE_PREF_SIZE);
        getChildren()
                .addAll(
                        search,
                        status,
                        period,
                        Buttons.icon(Feather.FILTER, "Filter by step, file or run", moreFilters));
        queries.onChange(_ -> show());
        show();
    }

    private void show() {
        FailureFilter filter = queries.filter();
        status.setText(filter.status().label());
        period.setText(filter.period().label());
        if (!search.query().get().equals(filter.search())) {
            search.search(filter.search());
        }
    }
}
