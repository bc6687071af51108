package dev.sluice.desktop.feature.failures.scope;

import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import org.jspecify.annotations.Nullable;

/** The query in force. The tree, the filters, the causes and the table all change it and all follow it. */
public final class QueryModel {
    private final ObjectProperty<@Nullable Query> query = new SimpleObjectProperty<>();

    public Optional<Query> current() {
        return Optional.ofNullable(query.get());
    }

    public Filter filter() {
        return current().map(Query::filter).orElse(Filter.OPEN);
    }

    public void open(Query next) {
        query.set(next);
    }

    public void change(UnaryOperator<Filter> change) {
        current().ifPresent(now -> open(now.with(change.apply(now.filter()))));
    }

    /** Hears each query that differs from the one before. */
    public void follow(Consumer<Query> listener) {
        query.addListener((_, _, _) -> current().ifPresent(listener));
    }
}
