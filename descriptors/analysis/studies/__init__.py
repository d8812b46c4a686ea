"""The Lab's studies of accuracy, robustness and separability."""
