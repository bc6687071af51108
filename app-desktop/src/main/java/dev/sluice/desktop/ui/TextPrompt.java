package dev.sluice.desktop.ui;

/** A question that is answered with one line of text. {@code verb} names the button that sends the answer. */
public record TextPrompt(String title, String caption, String initial, String help, String verb) {}
