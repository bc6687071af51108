package dev.sluice.desktop.testkit;

import dev.sluice.desktop.ui.json.MarkedArea;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import javafx.scene.Node;
import javafx.scene.Parent;
import javafx.scene.Scene;
import javafx.scene.control.Labeled;
import javafx.scene.control.ScrollPane;
import javafx.scene.control.TextInputControl;
import javafx.scene.image.PixelFormat;
import javafx.scene.image.WritableImage;
import javax.imageio.ImageIO;

/** What a person sees of a scene. Use it on the UI thread. */
final class VisibleScene {
    private VisibleScene() {}

    /** Brings a node that lies below or above the visible part of its page into view, as a person would. */
    static Node scrolledTo(Node node) {
        for (Node outer = node.getParent(); outer != null; outer = outer.getParent()) {
            if (outer instanceof ScrollPane page && page.getContent() != null) {
                Node content = page.getContent();
                double height = page.getViewportBounds().getHeight();
                double hidden = content.getLayoutBounds().getHeight() - height;
                double middle = content.sceneToLocal(node.localToScene(node.getLayoutBounds()))
                        .getCenterY();
                double top = page.getVvalue() * hidden;
                if (hidden > 0 && (middle < top || middle > top + height)) {
                    page.setVvalue(Math.clamp((middle - height / 2) / hidden, 0, 1));
                    page.layout();
                }
            }
        }
        return node;
    }

    /** Every visible node, in the order of painting. */
    static Stream<Node> nodes(Node node) {
        if (!node.isVisible()) {
            return Stream.empty();
        }
        Stream<Node> below = node instanceof Parent parent
                ? parent.getChildrenUnmodifiable().stream().flatMap(VisibleScene::nodes)
                : Stream.empty();
        return Stream.concat(Stream.of(node), below);
    }

    /** The text that the node itself shows; empty if none. */
    static String text(Node node) {
        String text = switch (node) {
            case Labeled labeled -> labeled.getText();
            case TextInputControl input -> input.getText();
            case MarkedArea area -> area.getText();
            default -> null;
        };
        return text == null ? "" : text;
    }

    /** Whether the node shows this text, or is known by it to a screen reader. */
    static boolean isCalled(Node node, String name) {
        return (node instanceof Labeled && name.equals(text(node))) || name.equals(node.getAccessibleText());
    }

    static void layOut(Scene scene) {
        scene.getRoot().applyCss();
        scene.getRoot().layout();
    }

    static void save(Scene scene, String name) {
        WritableImage image = scene.snapshot(null);
        int width = (int) image.getWidth();
        int height = (int) image.getHeight();
        int[] pixels = new int[width * height];
        image.getPixelReader().getPixels(0, 0, width, height, PixelFormat.getIntArgbInstance(), pixels, 0, width);
        var picture = new BufferedImage(width, height, BufferedImage.TYPE_INT_RGB);
        picture.setRGB(0, 0, width, height, pixels, 0, width);
        try {
            Path folder = Files.createDirectories(Path.of("target", "screenshots"));
            ImageIO.write(picture, "png", folder.resolve(name + ".png").toFile());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
