"""Time every feature through each of its interfaces, on a usual input and on one ten times as large."""
