package dev.sluice.desktop.feature.pipelines.canvas;

import dev.sluice.desktop.feature.pipelines.draft.Draft;
import dev.sluice.desktop.feature.pipelines.draft.DraftValidation;
import dev.sluice.desktop.feature.pipelines.graph.Graph;
import dev.sluice.desktop.feature.pipelines.graph.GraphElement;
import dev.sluice.desktop.feature.pipelines.graph.InsertionPoint;
import dev.sluice.desktop.ui.Fxml;
import dev.sluice.desktop.ui.Workspace;
import dev.sluice.desktop.ui.control.Formats;
import dev.sluice.desktop.ui.control.Menus;
import dev.sluice.desktop.ui.work.Loader;
import dev.sluice.domain.model.spec.Flaw;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;
import javafx.beans.property.ObjectProperty;
import javafx.fxml.FXML;
import javafx.geometry.Insets;
import javafx.geometry.Point2D;
import javafx.geometry.Pos;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.ContextMenu;
import javafx.scene.control.Label;
import javafx.scene.control.MenuItem;
import javafx.scene.input.ContextMenuEvent;
import javafx.scene.input.KeyEvent;
import javafx.scene.input.MouseButton;
import javafx.scene.input.MouseEvent;
import javafx.scene.layout.StackPane;
import org.jspecify.annotations.Nullable;

/** The draft as a graph. It holds no state of its own but the viewport: every change is an edit of the draft. */
public final class GraphCanvas {

    private static final double ZOOM_STEP = 1.25;

    /** What the canvas asks of the editor around it. */
    public interface Host {
        /** Names of fields, for the condition of a new branch. */
        List<String> fields();

        /** Moves the keyboard to the form of the selection. */
        void openForm();

        void showFailures(GraphElement card);

        /** Asks for examples of a field, and adds the steps that are learned from them at this point. */
        void fillFromExamples(InsertionPoint point);

        /** Asks for a new connector that a source can use, and hands on its name. */
        void createConnector(Consumer<String> onCreated);
    }

    @FXML
    StackPane view;

    @FXML
    Button connect;

    @FXML
    Button delete;

    @FXML
    Label zoom;

    private final Draft draft;
    private final ObjectProperty<@Nullable GraphElement> selection;
    private final Host host;
    private final CanvasContent content = new CanvasContent();
    private final Viewport viewport;
    private final Minimap minimap;
    private final GraphCommands commands;
    private final LinkDragHandler dragging;
    private final Loader<GraphGeometry> layout;
    private final ContextMenu menu = new ContextMenu();
    private GraphLayout.@Nullable Shape shape;
    private @Nullable DraftValidation validation;
    private Map<GraphElement, CardTraffic> traffic = Map.of();
    private Map<GraphElement, String> pullErrors = Map.of();

    public GraphCanvas(Workspace workspace, Draft draft, ObjectProperty<@Nullable GraphElement> selection, Host host) {
        this.draft = draft;
        this.selection = selection;
        this.host = host;
        var draggedLink = new LinkView(List.of(Point2D.ZERO, Point2D.ZERO));
        viewport = new Viewport(content.view(), draggedLink);
        minimap = new Minimap(viewport);
        commands = new GraphCommands(workspace.dialogs(), draft, selection, host);
        layout = workspace.<GraphGeometry>loader().onValue(this::show);
        Fxml.load(this);
        view.getChildren().addFirst(viewport);
        view.getChildren().add(minimap);
        view.getChildren().stream().skip(1).forEach(floating -> StackPane.setMargin(floating, new Insets(10)));
        // A graph grows rightwards and downwards from its schema, so below the zoom buttons it leaves room.
        StackPane.setAlignment(minimap, Pos.TOP_RIGHT);
        StackPane.setMargin(minimap, new Insets(44, 10, 10, 10));
        connect.setOnAction(_ -> commands.connect());
        delete.setOnAction(_ -> {
            commands.delete();
            viewport.requestFocus();
        });
        viewport.setFocusTraversable(true);
        viewport.setAccessibleText("Pipeline graph");
        viewport.setOnKeyPressed(this::keyPressed);
        viewport.setOnKeyTyped(this::keyTyped);
        viewport.setOnContextMenuRequested(this::offerMenu);
        viewport.addEventFilter(MouseEvent.MOUSE_PRESSED, _ -> {
            menu.hide();
            viewport.requestFocus();
        });
        onClick(viewport, _ -> selection.set(null));
        viewport.inView().subscribe(_ -> zoom.setText(Math.round(viewport.scale() * 100) + "%"));
        dragging = new LinkDragHandler(content, viewport, commands, draggedLink);
        content.setOnViewCreated(this::handleMouse, this::handleOutlet);
        draft.revision().subscribe(now -> draw(now.graph()));
        selection.subscribe(_ -> showSelection());
    }

    public Node view() {
        return view;
    }

    public void requestFocus() {
        viewport.requestFocus();
    }

    /** Resets the view for another pipeline. */
    public void reset() {
        viewport.reset();
        showTraffic(Map.of());
    }

    public void showProblems(@Nullable DraftValidation checked) {
        validation = checked;
        annotate();
    }

    public void showTraffic(Map<GraphElement, CardTraffic> recent) {
        traffic = recent;
        annotate();
    }

    /** Marks the sources whose last pull failed, with the reasons. */
    public void showPullErrors(Map<GraphElement, String> errors) {
        pullErrors = errors;
        annotate();
    }

    /** Highlights the path that one record takes. */
    public void highlightPath(Set<GraphElement> path, Set<GraphElement> failedAt) {
        content.set(CanvasContent.Highlight.TRAVERSED, path);
        content.set(CanvasContent.Highlight.FAILING, failedAt);
    }

    /** Brings the selection into view, even if it has not changed. */
    public void reveal() {
        Optional.ofNullable(selection.get()).flatMap(content.geometry()::box).ifPresent(viewport::reveal);
    }

    @FXML
    void add() {
        commands.add();
    }

    @FXML
    void addSource() {
        commands.addSource();
    }

    @FXML
    void zoomIn() {
        viewport.zoom(ZOOM_STEP);
    }

    @FXML
    void zoomOut() {
        viewport.zoom(1 / ZOOM_STEP);
    }

    @FXML
    void fit() {
        viewport.fit();
    }

    private void handleMouse(GraphElement element, Node part) {
        onClick(part, click -> {
            selection.set(element);
            if (click.getClickCount() == 2 && element instanceof GraphElement.Link) {
                commands.add();
            } else if (click.getClickCount() == 2) {
                host.openForm();
            }
        });
        part.setOnContextMenuRequested(request -> {
            selection.set(element);
            offerMenu(request);
        });
        if (element instanceof GraphElement.Link) {
            dragging.attach(element, part);
        }
    }

    private void handleOutlet(GraphElement outlet, Node handle) {
        dragging.attach(outlet, handle);
        onClick(handle, _ -> {
            selection.set(outlet);
            commands.add();
        });
    }

    private static void onClick(Node node, Consumer<MouseEvent> action) {
        node.setOnMouseClicked(click -> {
            click.consume();
            if (click.getButton() == MouseButton.PRIMARY && click.isStillSincePress()) {
                action.accept(click);
            }
        });
    }

    private void draw(Graph graph) {
        GraphLayout.Shape wanted = GraphLayout.Shape.of(graph);
        if (wanted.equals(shape)) {
            layout.value().filter(_ -> !layout.busy().get()).ifPresent(this::show);
        } else if (graph.cards().isEmpty()) {
            layout.clear();
            show(GraphGeometry.EMPTY);
        } else {
            layout.update(() -> GraphLayout.of(graph));
        }
        shape = wanted;
    }

    private void show(GraphGeometry geometry) {
        boolean moved = !geometry.equals(content.geometry());
        content.show(draft.now().graph(), geometry);
        annotate();
        if (moved) {
            viewport.frame(
                    geometry.extent(), geometry.box(GraphElement.Intake.PREPARE).orElse(geometry.extent()));
            showSelection();
        }
    }

    private void annotate() {
        Set<GraphElement> flawed = new HashSet<>();
        List<GraphElement.Vertex> unreached = content.graph().unreached();
        for (CardView card : content.cards()) {
            GraphElement element = card.card().element();
            List<String> messages = validation == null
                    ? List.of()
                    : validation.at(element).stream().map(Flaw::message).toList();

            String summary = unreached.contains(element) ? "Not connected" : Formats.count(messages.size(), "problem");
            if (messages.isEmpty() && pullErrors.containsKey(element)) {
                summary = "Last pull failed";
                messages = List.of(pullErrors.get(element));
            }
            if (!messages.isEmpty()) {
                flawed.add(element);
            }
            card.showProblems(messages.isEmpty() ? "" : summary, messages);
            card.showTraffic(traffic.getOrDefault(element, CardTraffic.NONE), () -> host.showFailures(element));
        }
        content.set(CanvasContent.Highlight.FLAWED, flawed);
        content.set(CanvasContent.Highlight.UNREACHED, unreached);
        minimap.show(content.geometry(), flawed);
    }

    private void showSelection() {
        GraphElement element = selection.get();
        content.set(CanvasContent.Highlight.SELECTED, Stream.ofNullable(element).toList());
        connect.setText(element instanceof GraphElement.Link ? "Reconnect…" : "Connect…");
        connect.setDisable(!commands.canConnect());
        delete.setDisable(!commands.canDelete());
        viewport.setAccessibleHelp(element == null ? "" : draft.now().graph().name(element) + " is selected");
        reveal();
    }

    private void keyPressed(KeyEvent key) {
        if (key.isShortcutDown() || key.isAltDown()) {
            return;
        }
        switch (key.getCode()) {
            case LEFT -> move(-1, 0);
            case RIGHT -> move(1, 0);
            case UP -> move(0, -1);
            case DOWN -> move(0, 1);
            case INSERT -> commands.add();
            case DELETE, BACK_SPACE -> commands.delete();
            case ENTER -> host.openForm();
            case ESCAPE -> selection.set(null);

            default -> {
                return;
            }
        }
        key.consume();
    }

    /** Letter keys act when typed, not when pressed, or the letter would land in the dialog that has just opened. */
    private void keyTyped(KeyEvent key) {
        if (key.isShortcutDown() || key.isAltDown()) {
            return;
        }
        switch (key.getCharacter().toLowerCase(Locale.ROOT)) {
            case "a" -> commands.add();
            case "s" -> commands.addSource();
            case "c" -> commands.connect();
            case "l" -> commands.nextLink();
            case "f" -> Optional.ofNullable(selection.get()).ifPresent(host::showFailures);
            case "+", "=" -> zoomIn();
            case "-" -> zoomOut();
            case "0" -> fit();
            default -> {}
        }
    }

    private void move(int x, int y) {
        GraphElement from = selection.get();
        selection.set(
                from == null
                        ? GraphElement.Intake.SCHEMA
                        : content.geometry().neighbour(from, new Point2D(x, y)).orElse(from));
    }

    private void offerMenu(ContextMenuEvent request) {
        GraphElement element = selection.get();
        menu.getItems()
                .setAll(
                        item("Add…", true, commands::add),
                        item(connect.getText(), commands.canConnect(), commands::connect),
                        item(
                                "Show its failures",
                                element != null,
                                () -> host.showFailures(Objects.requireNonNull(element))),
                        item("Delete", commands.canDelete(), commands::delete));
        menu.show(viewport, request.getScreenX(), request.getScreenY());
        request.consume();
    }

    private static MenuItem item(String text, boolean enabled, Runnable action) {
        MenuItem item = Menus.item(text, action);
        item.setDisable(!enabled);
        return item;
    }
}
