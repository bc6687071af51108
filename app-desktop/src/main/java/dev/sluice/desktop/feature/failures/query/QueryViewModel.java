package dev.sluice.desktop.feature.failures.query;

import dev.sluice.domain.model.name.PipelineRef;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import org.jspecify.annotations.Nullable;

/** The current query. The tree, the filters, the causes and the table all change it and all follow it. */
public final class QueryViewModel {
    private final ObjectProperty<@Nullable FailureQuery> query = new SimpleObjectProperty<>();

    public Optional<FailureQuery> current() {
        return Optional.ofNullable(query.get());
    }

    /** Empty also for a pipeline that only the bucket knows, whose failures cannot be replayed. */
    public Optional<PipelineRef> pipeline() {
        return current().map(FailureQuery::pipeline);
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

    /** Calls the listener with each query that differs from the one before. */
    public void onChange(Consumer<FailureQuery> listener) {
        query.addListener((_, _, _) -> current().ifPresent(listener));
    }
}
