package dev.sluice.desktop.shell.local;

import atlantafx.base.theme.Styles;
import dev.sluice.desktop.ui.control.Buttons;
import dev.sluice.desktop.ui.control.Labels;
import dev.sluice.desktop.ui.control.Layouts;
import dev.sluice.desktop.ui.control.Logo;
import java.io.File;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.input.TransferMode;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;

/** The ways to begin, for a home that holds nothing yet. A file that is dropped here becomes the first pipeline. */
final class WelcomePage extends VBox {
    WelcomePage(Runnable loadSample, Consumer<List<Path>> firstPipeline, Runnable connect, Runnable skip) {
        Button sample = Buttons.primary("Load the sample project", loadSample);
        var options = new HBox(
                option(
                        Feather.PLAY_CIRCLE,
                        "Look around",
                        "Sends sample files and live trades through real pipelines. Some records fail, for you to"
                                + " find, repair and replay.",
                        sample),
                option(
                        Feather.FILE_PLUS,
                        "Start with your own data",
                        "Drop a CSV, Excel, JSON or XML file here. Sluice proposes a schema and a pipeline for it.",
                        Buttons.plain("Create a pipeline from a file", () -> firstPipeline.accept(List.of()))),
                option(
                        Feather.SERVER,
                        "Join your team",
                        "Sign in to a Sluice that runs on another machine. You need its address, a user name and a"
                                + " password.",
                        Buttons.plain("Connect to a remote runtime", connect)));
        options.getStyleClass().add("welcome-options");
        Button later = Layouts.styled(Buttons.plain("Skip for now", skip), Styles.FLAT, "link");
        getStyleClass().add("page");
        getChildren()
                .addAll(
                        Logo.view(64),
                        Labels.of("Welcome to Sluice", "page-title"),
                        Labels.of(
                                "No record is lost, and every failed one can be found, fixed and sent again.", "muted"),
                        options,
                        later);
        setOnDragOver(drag -> {
            if (drag.getDragboard().hasFiles()) {
                drag.acceptTransferModes(TransferMode.COPY);
                drag.consume();
            }
        });
        setOnDragDropped(drop -> {
            drop.setDropCompleted(true);
            drop.consume();
            firstPipeline.accept(
                    drop.getDragboard().getFiles().stream().map(File::toPath).toList());
        });
    }

    private static Node option(Feather icon, String title, String description, Button action) {
        Node symbol = Layouts.symbol(icon);
        var gap = new Region();
        setVgrow(gap, Priority.ALWAYS);
        action.setMaxWidth(Double.MAX_VALUE);
        var option =
                new VBox(symbol, Labels.of(title, "pane-title"), Labels.paragraph(description, "muted"), gap, action);
        option.getStyleClass().addAll("card", "welcome-option");
        return option;
    }
}
