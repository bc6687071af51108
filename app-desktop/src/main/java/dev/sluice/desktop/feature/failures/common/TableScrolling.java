package dev.sluice.desktop.feature.failures.common;

import dev.sluice.desktop.ui.control.Lists;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import javafx.application.Platform;
import javafx.scene.control.TableView;
import javafx.scene.control.skin.VirtualFlow;

/** What a table that loads in pages needs to know of its scroll position. */
public final class TableScrolling {
    private static final int ROWS_AHEAD = 20;

    private TableScrolling() {}

    public static void onNearEnd(TableView<?> table, Runnable action) {
        table.skinProperty()
                .addListener((_, _, _) -> flow(table)
                        .ifPresent(flow -> flow.positionProperty().addListener((_, before, now) -> {
                            double rowsBelow = (1 - now.doubleValue()) * flow.getCellCount();
                            if (now.doubleValue() > before.doubleValue() && rowsBelow < ROWS_AHEAD) {
                                // The table may be in the middle of its layout.
                                Platform.runLater(action);
                            }
                        })));
    }

    /** Updates the rows. If the user has scrolled down, the row at the top stays there as others arrive above it. */
    public static <T> void update(TableView<T> table, List<T> rows, Function<T, Object> key) {
        int top = flow(table)
                .map(VirtualFlow::getFirstVisibleCell)
                .map(cell -> cell.getIndex())
                .orElse(0);
        Object anchor = top > 0 && top < table.getItems().size()
                ? key.apply(table.getItems().get(top))
                : null;
        Lists.update(table, rows, key);
        if (anchor != null && (top >= rows.size() || !anchor.equals(key.apply(rows.get(top))))) {
            IntStream.range(0, rows.size())
                    .filter(row -> anchor.equals(key.apply(rows.get(row))))
                    .findFirst()
                    .ifPresent(table::scrollTo);
        }
    }

    private static Optional<VirtualFlow<?>> flow(TableView<?> table) {
        return table.lookup(".virtual-flow") instanceof VirtualFlow<?> flow ? Optional.of(flow) : Optional.empty();
    }
}
