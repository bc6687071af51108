package dev.sluice.desktop.testkit;

import com.sun.javafx.scene.SceneHelper;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Supplier;
import javafx.event.ActionEvent;
import javafx.event.EventHandler;
import javafx.event.EventType;
import javafx.geometry.Bounds;
import javafx.geometry.Point2D;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.ButtonBase;
import javafx.scene.input.MouseButton;
import javafx.scene.input.MouseEvent;
import javafx.stage.Stage;
import org.testfx.api.FxRobot;
import org.testfx.robot.BaseRobot;
import org.testfx.util.WaitForAsyncUtils;

/** The mouse over one window. Positions are on the screen. */
final class Pointer {
    /** Two quick clicks in one place are a double click, unless the pointer has moved this far in between. */
    private static final int APART = 50;

    private final FxRobot robot;
    private final BaseRobot mouse;
    private final Stage stage;

    Pointer(FxRobot robot, Stage stage) {
        this.robot = robot;
        mouse = robot.robotContext().getBaseRobot();
        this.stage = stage;
    }

    /** Where on the screen a node is clicked. Use it on the UI thread. */
    static Point2D spotOn(Node node) {
        Bounds box = node.localToScreen(node.getLayoutBounds());
        return new Point2D(box.getMinX() + Math.min(box.getWidth() / 2, 40), box.getCenterY());
    }

    /** {@code aim} waits for the thing of that name and says where it is. {@code find} gives it on the UI thread. */
    void click(String name, Supplier<Point2D> aim, Supplier<Optional<Node>> find) {
        var fired = new AtomicBoolean();
        EventHandler<ActionEvent> watch = action -> fired.compareAndSet(
                false, action.getTarget() instanceof Node node && VisibleScene.isCalled(node, name));
        Fx.run(() -> stage.getScene().addEventFilter(ActionEvent.ACTION, watch));
        // A button may lie under a tooltip. A person presses it again.
        for (int presses = 0; presses < 4; ) {
            robot.moveTo(aim.get());
            // A live screen moves and replaces things at any time, so finding and pressing are one task of the UI
            // thread.
            Optional<Boolean> wasButton = Fx.get(() -> find.get().map(node -> {
                boolean button = node instanceof Button && node.getScene().equals(stage.getScene());
                press(spotOn(node), name);
                return button;
            }));
            WaitForAsyncUtils.waitForFxEvents();
            if (wasButton.isPresent()) {
                presses++;
                if (!wasButton.get() || Fx.get(fired::get)) {
                    break;
                }
            }
        }
        Fx.run(() -> stage.getScene().removeEventFilter(ActionEvent.ACTION, watch));
    }

    private void press(Point2D spot, String name) {
        uncover(spot, name);
        mouse.moveMouse(spot.add(APART, 0));
        mouse.moveMouse(spot);
        mouse.pressMouse(MouseButton.PRIMARY);
        mouse.releaseMouse(MouseButton.PRIMARY);
    }

    /** The headless robot's moves do not say that its button is down, so it is not used. */
    void drag(Point2D start, Point2D end) {
        mouse(MouseEvent.MOUSE_PRESSED, start);
        mouse(MouseEvent.MOUSE_DRAGGED, start.midpoint(end));
        mouse(MouseEvent.MOUSE_DRAGGED, end);
        mouse(MouseEvent.MOUSE_RELEASED, end);
    }

    private void mouse(EventType<MouseEvent> type, Point2D onScreen) {
        Fx.run(() -> {
            Point2D at = stage.getScene().getRoot().screenToLocal(onScreen);
            boolean down = !type.equals(MouseEvent.MOUSE_RELEASED);
            SceneHelper.processMouseEvent(
                    stage.getScene(),
                    new MouseEvent(
                            type,
                            at.getX(),
                            at.getY(),
                            onScreen.getX(),
                            onScreen.getY(),
                            MouseButton.PRIMARY,
                            1,
                            false,
                            false,
                            false,
                            false,
                            down,
                            false,
                            false,
                            false,
                            false,
                            false,
                            null));
        });
    }

    /** A notice can come at any time, and a person would close one that is in the way. */
    private void uncover(Point2D spot, String name) {
        for (Node notice : List.copyOf(stage.getScene().getRoot().lookupAll(".toast"))) {
            if (notice.localToScreen(notice.getBoundsInLocal()).contains(spot)
                    && VisibleScene.nodes(notice).noneMatch(node -> VisibleScene.isCalled(node, name))) {
                ((ButtonBase) notice.lookup(".quiet")).fire();
                VisibleScene.layOut(stage.getScene());
                uncover(spot, name);
                return;
            }
        }
    }
}
