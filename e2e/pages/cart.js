// The fault is planted: an unknown coupon has no rate.
const COUPONS = { SPRING: { rate: 0.1 } };
const discount = (code) => 75 * COUPONS[code].rate;

function applyCoupon() {
  const code = document.querySelector('#code').value;
  let off;
  try {
    if (!COUPONS[code]) console.warn('no rate for', { code });
    off = discount(code);
  } finally {
    document.querySelector('#total').textContent = `Total: ${75 - off}`;
  }
}

document.querySelector('#apply').addEventListener('click', applyCoupon);
document.querySelector('#order').addEventListener('click', () => fetch('/api/order?cart=7', { method: 'POST' }));
fetch('/api/cart').then(() => console.info('cart loaded with %d items', 2));
