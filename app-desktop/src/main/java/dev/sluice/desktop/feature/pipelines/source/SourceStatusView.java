package dev.sluice.desktop.feature.pipelines.source;

import dev.sluice.desktop.feature.pipelines.graph.GraphElement;
import dev.sluice.desktop.ui.control.Buttons;
import dev.sluice.desktop.ui.control.Callout;
import dev.sluice.desktop.ui.control.Labels;
import dev.sluice.desktop.ui.control.Layouts;
import dev.sluice.desktop.ui.control.Message;
import dev.sluice.desktop.ui.control.PropertyGrid;
import dev.sluice.domain.api.source.SourceApi;
import dev.sluice.domain.api.source.SourceApi.SourceInfo;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;

/** The last and the next pull of one source, and its cursor. Its buttons stay as the figures refresh. */
public final class SourceStatusView extends VBox {
    private final SourceStatusViewModel model;
    private final ObjectProperty<List<Message>> messages = new SimpleObjectProperty<>(List.of());
    private final PropertyGrid facts = new PropertyGrid();
    private final Label edited =
            Labels.paragraph("Pulls use the published settings, and not yet your changes.", "small-print");
    private final Button pull;
    private final Button cursor;
    private final HBox buttons;
    private GraphElement.Source source = new GraphElement.Source("");

    public SourceStatusView(SourceStatusViewModel model) {
        super(8);
        this.model = model;
        pull = Buttons.small("Pull now", () -> act(model::pullNow));
        cursor = Buttons.small("Set the cursor…", () -> act(model::setCursor));
        buttons = Layouts.row(pull, Buttons.small("Receipts", () -> act(model::showRuns)), cursor);
        getChildren().addAll(buttons, facts, Callout.column(messages), edited);
        model.onChange(this::refresh);
    }

    public void show(GraphElement.Source next) {
        source = next;
        refresh();
    }

    private void act(Consumer<SourceInfo> action) {
        model.info(source).ifPresent(action);
    }

    private void refresh() {
        Optional<SourceInfo> info = model.info(source);
        messages.set(model.messages(source));
        List.<Node>of(buttons, facts).forEach(part -> Layouts.show(part, info.isPresent()));
        Layouts.show(edited, info.isPresent() && model.isEdited(source));
        Layouts.show(pull, model.may(SourceApi.PULL));
        Layouts.show(cursor, model.hasCursor(source) && model.may(SourceApi.SET_CURSOR));
        facts.clear();
        info.ifPresent(now -> {
            facts.put("Last pull", SourceStatusViewModel.lastPull(now));
            facts.put("Next pull", SourceStatusViewModel.nextPull(now));
            facts.put("Cursor", model.hasCursor(source) ? Objects.toString(now.cursor(), "At the beginning") : null);
        });
    }
}
