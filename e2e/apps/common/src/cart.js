const COUPONS = { SPRING: { rate: 0.1 } };

// The fault is planted: an unknown coupon has no rate.
export function discount(code) {
  return 75 * COUPONS[code].rate;
}

export const placeOrder = (total) => fetch('/api/order', { method: 'POST', body: JSON.stringify(total) });
