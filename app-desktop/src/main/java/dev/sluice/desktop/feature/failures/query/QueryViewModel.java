package dev.sluice.desktop.feature.failures.query;

import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import org.jspecify.annotations.Nullable;

/** The query in force. The tree, the filters, the causes and the table all change it and all follow it. */
public final class QueryViewModel {
    private final ObjectProperty<@Nullable FailureQuery> query = new SimpleObjectProperty<>();

    public Optional<FailureQuery> current() {
        return Optional.ofNullable(query.get());
    }

    public FailureFilter filter() {
        return current().map(FailureQuery::filter).orElse(FailureFilter.OPEN);
    }

    public void open(FailureQuery next) {
        query.set(next);
    }

    public void change(UnaryOperator<FailureFilter> change) {
        current().ifPresent(now -> open(now.with(change.apply(now.filter()))));
    }

    /** Hears each query that differs from the one before. */
    public void onChange(Consumer<FailureQuery> listener) {
        query.addListener((_, _, _) -> current().ifPresent(listener));
    }
}
