package dev.sluice.desktop.feature.pipelines.canvas;

import dev.sluice.desktop.feature.pipelines.graph.Graph;
import dev.sluice.desktop.feature.pipelines.graph.GraphCard;
import dev.sluice.desktop.feature.pipelines.graph.GraphElement;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.TreeSet;
import java.util.stream.Stream;
import javafx.geometry.Point2D;
import javafx.geometry.Rectangle2D;
import org.eclipse.elk.alg.layered.options.LayeredOptions;
import org.eclipse.elk.alg.layered.options.NodePlacementStrategy;
import org.eclipse.elk.alg.layered.options.OrderingStrategy;
import org.eclipse.elk.core.RecursiveGraphLayoutEngine;
import org.eclipse.elk.core.math.ElkPadding;
import org.eclipse.elk.core.options.CoreOptions;
import org.eclipse.elk.core.options.Direction;
import org.eclipse.elk.core.options.PortConstraints;
import org.eclipse.elk.core.options.PortSide;
import org.eclipse.elk.core.util.BasicProgressMonitor;
import org.eclipse.elk.graph.ElkBendPoint;
import org.eclipse.elk.graph.ElkEdge;
import org.eclipse.elk.graph.ElkEdgeSection;
import org.eclipse.elk.graph.ElkNode;
import org.eclipse.elk.graph.ElkPort;
import org.eclipse.elk.graph.util.ElkGraphUtil;

/** Lays a graph out from left to right with ELK's layered algorithm. The same graph always gives the same drawing. */
final class GraphLayout {

    static final double INTAKE_GAP = 22;

    private static final double INTAKE_STEP = GraphGeometry.HEAD_HEIGHT + INTAKE_GAP;
    private static final double COLUMN_GAP = 56;
    private static final double ROW_GAP = 30;

    /** Above this, the placement that keeps most links straight takes too long. */
    private static final int MAX_NODES_FOR_SIMPLEX = 120;

    /** All of a graph that its layout depends on. */
    record Shape(List<GraphElement> elements, List<GraphElement.Link> links) {
        static Shape of(Graph graph) {
            return new Shape(
                    graph.cards().stream()
                            .flatMap(card -> Stream.concat(Stream.of(card.element()), card.outlets().stream()))
                            .toList(),
                    graph.links());
        }
    }

    private final ElkNode root = ElkGraphUtil.createGraph();
    private final ElkNode intake = node(2 * INTAKE_STEP + GraphGeometry.HEAD_HEIGHT);
    private final Map<GraphCard, ElkNode> nodes = new LinkedHashMap<>();
    private final Map<GraphElement.Link, ElkEdge> edges = new LinkedHashMap<>();

    private GraphLayout(Graph graph) {
        Map<GraphElement, ElkPort> inlets = new HashMap<>();
        Map<GraphElement, ElkPort> outlets = new HashMap<>();
        outlets.put(
                GraphElement.Intake.SCHEMA,
                port(intake, PortSide.EAST, 2 * INTAKE_STEP + GraphGeometry.HEAD_HEIGHT / 2));
        for (GraphCard card : graph.cards()) {
            if (card.element() instanceof GraphElement.Source) {
                ElkNode node = node(GraphGeometry.HEAD_HEIGHT);
                nodes.put(card, node);
                ElkGraphUtil.createSimpleEdge(
                        port(node, PortSide.EAST, GraphGeometry.HEAD_HEIGHT / 2),
                        inlets.computeIfAbsent(
                                GraphElement.Intake.READ,
                                _ -> port(intake, PortSide.WEST, GraphGeometry.HEAD_HEIGHT / 2)));
            } else if (card.element() instanceof GraphElement.Vertex) {
                ElkNode node = node(GraphGeometry.height(card));
                nodes.put(card, node);
                inlets.put(card.element(), port(node, PortSide.WEST, GraphGeometry.HEAD_HEIGHT / 2));
                double y = card.branches().isEmpty()
                        ? GraphGeometry.HEAD_HEIGHT / 2
                        : GraphGeometry.HEAD_HEIGHT + GraphGeometry.BRANCH_HEIGHT / 2;
                for (GraphElement outlet : card.outlets()) {
                    outlets.put(outlet, port(node, PortSide.EAST, y));
                    y += GraphGeometry.BRANCH_HEIGHT;
                }
            }
        }
        graph.links()
                .forEach(link -> edges.put(
                        link,
                        ElkGraphUtil.createSimpleEdge(
                                outlets.get(link.from()), inlets.get(new GraphElement.Vertex(link.to())))));
    }

    static GraphGeometry of(Graph graph) {
        return graph.cards().isEmpty() ? GraphGeometry.EMPTY : new GraphLayout(graph).draw();
    }

    private GraphGeometry draw() {
        root.setProperty(CoreOptions.ALGORITHM, LayeredOptions.ALGORITHM_ID);
        root.setProperty(CoreOptions.DIRECTION, Direction.RIGHT);
        root.setProperty(CoreOptions.PADDING, new ElkPadding(0));
        root.setProperty(CoreOptions.SEPARATE_CONNECTED_COMPONENTS, false);
        root.setProperty(CoreOptions.SPACING_NODE_NODE, ROW_GAP);
        root.setProperty(CoreOptions.SPACING_EDGE_NODE, 18.0);
        root.setProperty(LayeredOptions.SPACING_NODE_NODE_BETWEEN_LAYERS, COLUMN_GAP);
        // Following the order of the definition keeps cards near their places from one edit to the next.
        root.setProperty(LayeredOptions.CONSIDER_MODEL_ORDER_STRATEGY, OrderingStrategy.NODES_AND_EDGES);
        if (nodes.size() <= MAX_NODES_FOR_SIMPLEX) {
            root.setProperty(LayeredOptions.NODE_PLACEMENT_STRATEGY, NodePlacementStrategy.NETWORK_SIMPLEX);
        }
        new RecursiveGraphLayoutEngine().layout(root, new BasicProgressMonitor());

        Map<GraphElement, Rectangle2D> boxes = new LinkedHashMap<>();
        double y = intake.getY();
        for (GraphElement stage : GraphElement.Intake.values()) {
            boxes.put(stage, new Rectangle2D(intake.getX(), y, GraphGeometry.WIDTH, GraphGeometry.HEAD_HEIGHT));
            y += INTAKE_STEP;
        }
        nodes.forEach((card, node) -> place(card, node, boxes));
        NavigableSet<Double> sides = new TreeSet<>();
        boxes.values().forEach(box -> sides.addAll(List.of(box.getMinX(), box.getMaxX())));
        Map<GraphElement.Link, List<Point2D>> routes = new LinkedHashMap<>();
        edges.forEach((link, edge) -> routes.put(link, route(edge.getSections().getFirst(), sides)));
        return new GraphGeometry(boxes, routes, new Rectangle2D(0, 0, root.getWidth(), root.getHeight()));
    }

    private static void place(GraphCard card, ElkNode node, Map<GraphElement, Rectangle2D> boxes) {
        boxes.put(card.element(), new Rectangle2D(node.getX(), node.getY(), node.getWidth(), node.getHeight()));
        double y = node.getY() + GraphGeometry.HEAD_HEIGHT;
        for (GraphCard.BranchRow branchRow : card.branches()) {
            boxes.put(
                    branchRow.element(),
                    new Rectangle2D(node.getX(), y, GraphGeometry.WIDTH, GraphGeometry.BRANCH_HEIGHT));
            y += GraphGeometry.BRANCH_HEIGHT;
        }
    }

    /**
     * The points of a link. ELK's right-angled links overlap in their vertical parts, so each becomes a curve between
     * columns.
     */
    private static List<Point2D> route(ElkEdgeSection section, NavigableSet<Double> sides) {
        List<Point2D> points = new ArrayList<>(List.of(new Point2D(section.getStartX(), section.getStartY())));
        boolean forwards = section.getEndX() > section.getStartX();
        List<ElkBendPoint> bends = section.getBendPoints();
        for (int i = 0; i < bends.size(); i++) {
            ElkBendPoint bend = bends.get(i);
            Double side = i % 2 == 0 ? sides.floor(bend.getX()) : sides.ceiling(bend.getX());
            var point = new Point2D(forwards && side != null ? side : bend.getX(), bend.getY());
            if (forwards && points.size() > 1 && point.getX() < points.getLast().getX()) {
                points.removeLast();
            } else if (point.distance(points.getLast()) > 0.5) {
                points.add(point);
            }
        }
        var end = new Point2D(section.getEndX(), section.getEndY());
        if (points.size() == 1 || end.distance(points.getLast()) > 0.5) {
            points.add(end);
        }
        return points;
    }

    private ElkNode node(double height) {
        ElkNode node = ElkGraphUtil.createNode(root);
        node.setDimensions(GraphGeometry.WIDTH, height);
        node.setProperty(CoreOptions.PORT_CONSTRAINTS, PortConstraints.FIXED_POS);
        return node;
    }

    private static ElkPort port(ElkNode node, PortSide side, double y) {
        ElkPort port = ElkGraphUtil.createPort(node);
        port.setProperty(CoreOptions.PORT_SIDE, side);
        port.setLocation(side == PortSide.EAST ? GraphGeometry.WIDTH : 0, y);
        return port;
    }
}
