package io.promptrank.lab.fit;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Iterator;
import java.util.function.Function;

/**
 * Minimises a smooth convex function by limited-memory BFGS. OpenNLP's minimiser stops at its first
 * short step, which with signals as alike as ours can be far from the minimum.
 */
final class Lbfgs {
  /** The function's value and gradient at a point. */
  record Probe(double[] point, double value, double[] gradient) {}

  /** How the point and the gradient changed in one step, and the product of the two. */
  private record Step(double[] moved, double[] bent, double curvature) {}

  private static final int MEMORY = 30;
  private static final int MAX_STEPS = 1000;

  private Lbfgs() {}

  /** Starts at zero, and stops when twenty steps have gained less than {@code tolerance}. */
  static double[] minimise(Function<double[], Probe> function, int size, double tolerance) {
    Deque<Step> history = new ArrayDeque<>();
    Probe now = function.apply(new double[size]);
    double earlier = now.value();
    for (int step = 1; step <= MAX_STEPS; step++) {
      Probe next = descend(function, now, uphill(now.gradient(), history));
      double[] moved = plus(next.point(), -1, now.point());
      double[] bent = plus(next.gradient(), -1, now.gradient());
      now = next;
      if (!(dot(moved, bent) > 0) || (step % 20 == 0 && earlier - now.value() < tolerance)) {
        break;
      }
      earlier = step % 20 == 0 ? now.value() : earlier;
      history.addFirst(new Step(moved, bent, dot(moved, bent)));
      if (history.size() > MEMORY) {
        history.removeLast();
      }
    }
    return now.point();
  }

  /** The gradient times the inverse curvature that the history, newest first, suggests. */
  private static double[] uphill(double[] gradient, Deque<Step> history) {
    double[] direction = gradient;
    Deque<Double> shares = new ArrayDeque<>();
    for (Step step : history) {
      shares.push(dot(step.moved(), direction) / step.curvature());
      direction = plus(direction, -shares.element(), step.bent());
    }
    Step last = history.peekFirst();
    double scale = last == null ? 1 : last.curvature() / dot(last.bent(), last.bent());
    direction = plus(new double[gradient.length], scale, direction);
    for (Iterator<Step> steps = history.descendingIterator(); steps.hasNext(); ) {
      Step step = steps.next();
      double share = shares.pop() - dot(step.bent(), direction) / step.curvature();
      direction = plus(direction, share, step.moved());
    }
    return direction;
  }

  /** Halves the stride until the value falls enough; stays put if it never does. */
  private static Probe descend(Function<double[], Probe> function, Probe from, double[] uphill) {
    double slope = dot(from.gradient(), uphill);
    for (double stride = 1; stride > 1e-12; stride /= 2) {
      Probe probe = function.apply(plus(from.point(), -stride, uphill));
      if (probe.value() <= from.value() - 1e-4 * stride * slope) {
        return probe;
      }
    }
    return from;
  }

  private static double[] plus(double[] a, double times, double[] b) {
    double[] sum = a.clone();
    for (int i = 0; i < sum.length; i++) {
      sum[i] += times * b[i];
    }
    return sum;
  }

  private static double dot(double[] a, double[] b) {
    double sum = 0;
    for (int i = 0; i < a.length; i++) {
      sum += a[i] * b[i];
    }
    return sum;
  }
}
