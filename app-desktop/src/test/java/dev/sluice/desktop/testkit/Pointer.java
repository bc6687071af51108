package dev.sluice.desktop.testkit;

import com.sun.javafx.scene.SceneHelper;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Supplier;
import java.util.stream.Stream;
import javafx.event.ActionEvent;
import javafx.event.EventHandler;
import javafx.event.EventType;
import javafx.geometry.Point2D;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.ButtonBase;
import javafx.scene.input.MouseButton;
import javafx.scene.input.MouseEvent;
import javafx.stage.Stage;
import org.testfx.api.FxRobot;

/** The mouse over one window. Positions are on the screen. */
final class Pointer {
    private final FxRobot robot;
    private final Stage stage;

    Pointer(FxRobot robot, Stage stage) {
        this.robot = robot;
        this.stage = stage;
    }

    /** {@code aim} waits for the thing of that name and says where it is, among what is {@code reachable}. */
    void click(String name, Supplier<Point2D> aim, Supplier<Stream<Node>> reachable) {
        var fired = new AtomicBoolean();
        EventHandler<ActionEvent> watch = action -> fired.compareAndSet(
                false, action.getTarget() instanceof Node node && VisibleScene.isCalled(node, name));
        Fx.run(() -> stage.getScene().addEventFilter(ActionEvent.ACTION, watch));
        // A live screen can move a button, or lay a notice over it, between aiming and pressing. A person aims again.
        for (int tries = 0; tries < 4; tries++) {
            Point2D spot = aim.get();
            boolean button = Fx.get(() -> reachable
                    .get()
                    .anyMatch(node -> node instanceof Button
                            && node.getScene().equals(stage.getScene())
                            && VisibleScene.isCalled(node, name)
                            && node.localToScreen(node.getLayoutBounds()).contains(spot)));
            boolean moved = !button && !spot.equals(aim.get());
            if (!moved || tries == 3) {
                Fx.run(() -> uncover(spot, name));
                robot.clickOn(spot);
                if (!button || Fx.get(fired::get)) {
                    break;
                }
            }
        }
        Fx.run(() -> stage.getScene().removeEventFilter(ActionEvent.ACTION, watch));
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
